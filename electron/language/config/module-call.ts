import type { Attribute, Block, Expression } from '../../common/syntax/ast.ts';
import { argumentsOf, Content, nameOf } from './content.ts';
import { readDependsOn, readRepetition } from './meta-arguments.ts';
import { formatProviderName, type ModuleCall } from './model.ts';
import { type ProviderUse, readProviderUse } from './providers.ts';
import type { Report } from './report.ts';

const MODULE = {
  attributes: ['source', 'version', 'count', 'for_each', 'depends_on', 'providers'],
  blocks: { lifecycle: [] },
  reservedBlocks: ['locals', 'provider'],
  open: true,
};

export interface PassedProvider {
  readonly inChild: ProviderUse;
  readonly inCaller: ProviderUse;
  readonly range: ProviderUse['range'];
}

/** A `module` block, before the module that it calls is read. */
export interface CallBlock extends Omit<ModuleCall, 'module' | 'providers'> {
  readonly source: Expression | undefined;
  readonly version: Expression | undefined;
  /** By `NAME[.ALIAS]` in the child. */
  readonly passed: ReadonlyMap<string, PassedProvider>;
}

function readPassedProviders(written: Expression | undefined, report: Report): Map<string, PassedProvider> {
  const passed = new Map<string, PassedProvider>();
  if (written && written.kind !== 'object') {
    report.error(
      'Invalid expression',
      'Expected a map that is written out, like { aws = aws.east }.',
      written.range,
    );
  }
  for (const { key, value } of written?.kind === 'object' ? written.items : []) {
    const [inChild, inCaller] = [readProviderUse(key, report), readProviderUse(value, report)];
    if (!inChild || !inCaller) continue;
    report.declare(passed, 'passed provider', formatProviderName(inChild), {
      inChild,
      inCaller,
      range: key.range,
    });
  }
  return passed;
}

export function readCall(block: Block, report: Report): CallBlock {
  const content = new Content(block.body, MODULE, report);
  content.require(['source'], block);
  const lifecycle = content.single('lifecycle');
  const byName = (attribute: Attribute): [string, Attribute] => [attribute.name, attribute];
  return {
    name: nameOf(block, 'module', report),
    range: block.headerRange,
    source: content.expression('source'),
    version: content.expression('version'),
    arguments: new Map(argumentsOf(content.rest(), report).map(byName)),
    ...readRepetition(
      content,
      lifecycle && new Content(lifecycle.body, { attributes: ['enabled'] }, report),
      report,
    ),
    dependsOn: readDependsOn(content, report),
    passed: readPassedProviders(content.raw('providers'), report),
  };
}
