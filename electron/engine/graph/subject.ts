import type { BlockSchema } from '../../common/schema/schema.ts';
import type { Body } from '../../common/syntax/ast.ts';
import type { DiagnosticSubject } from '../../common/values/diagnostics.ts';
import { closeModuleId, type GraphNode } from './nodes.ts';

/** The address and place that a node's diagnostics get unless they have their own. */
export function subjectOf(node: GraphNode): DiagnosticSubject {
  const address = node.id;
  switch (node.kind) {
    case 'provider':
      return { address: `${node.site.prefix}provider.${node.name}`, range: node.block?.range };
    case 'resource':
      return { address, range: node.resource.range };
    case 'variable':
      return { address, range: node.variable.range };
    case 'local':
      return { address, range: node.local.nameRange };
    case 'output':
      return { address, range: node.output.range };
    case 'check':
      return { address, range: node.check.range };
    default:
      return { address: closeModuleId(node.site), range: node.site.caller?.call.range };
  }
}

/** The text of a node that a provider's schema describes. */
export function bodyOf(node: GraphNode): { body: Body; schema: BlockSchema } | undefined {
  if (node.kind === 'resource') return { body: node.resource.body, schema: node.schema.block };
  return node.kind === 'provider' && node.block
    ? { body: node.block.body, schema: node.provider.schema.provider.block }
    : undefined;
}
