import { formatProviderAddress } from '../../common/addresses/provider.ts';
import type { Schema } from '../../common/schema/schema.ts';
import {
  type Diagnostic,
  DiagnosticError,
  type DiagnosticSubject,
  errorDiagnostic,
  fail,
  warningDiagnostic,
} from '../../common/values/diagnostics.ts';
import { didYouMean } from '../../common/values/suggest.ts';
import { pathOfRange } from '../../language/blocks/locate.ts';
import type { Module, Resource } from '../../language/config/model.ts';
import type { AvailableProvider, ProviderLookup } from '../providers.ts';
import { addEdge, type Edges, findCycle } from './dag.ts';
import { needsOf } from './needs.ts';
import {
  allSites,
  closeModuleId,
  type Graph,
  type GraphNode,
  type ModuleSite,
  openModuleId,
  siteTree,
} from './nodes.ts';
import { ProviderNodes } from './provider-nodes.ts';
import { referenceTargets } from './references.ts';
import { referentOf } from './referent.ts';
import { checkSchemaPath } from './static-path.ts';
import { bodyOf, subjectOf } from './subject.ts';

const KINDS = { managed: 'resource', data: 'data', ephemeral: 'ephemeral' } as const;
const NOUNS = {
  managed: 'resource type',
  data: 'data source',
  ephemeral: 'ephemeral resource type',
} as const;

export function typeSchema(
  { address, schema }: AvailableProvider,
  { mode, type }: Pick<Resource, 'mode' | 'type'>,
): Schema {
  const table = schema.types[KINDS[mode]];
  const found = table.get(type);
  if (found) return found;
  const otherMode = (['managed', 'data', 'ephemeral'] as const).find((other) =>
    schema.types[KINDS[other]].has(type),
  );
  const hint = otherMode
    ? ` It has a ${NOUNS[otherMode]} of that name: write "${KINDS[otherMode]}".`
    : didYouMean(type, table.keys());
  return fail(
    `Invalid ${NOUNS[mode]}`,
    `The provider ${formatProviderAddress(address)} has no ${NOUNS[mode]} "${type}".${hint}`,
  );
}

class GraphBuilder {
  readonly nodes = new Map<string, GraphNode>();
  readonly edges: Edges = new Map();
  readonly awaited = new Map<string, readonly string[]>();
  readonly diagnostics: Diagnostic[] = [];
  readonly providers: ProviderNodes;

  constructor(lookup: ProviderLookup) {
    this.providers = new ProviderNodes(lookup, (node) => this.add(node));
  }

  private add(node: GraphNode): void {
    this.nodes.set(node.id, node);
    addEdge(this.edges, node.id);
  }

  private attempt(subject: (found: Diagnostic) => DiagnosticSubject, work: () => void): void {
    try {
      work();
    } catch (error) {
      if (!(error instanceof DiagnosticError)) throw error;
      this.diagnostics.push(...error.diagnostics.map((found) => ({ ...subject(found), ...found })));
    }
  }

  addNodes(site: ModuleSite): void {
    const { module, prefix } = site;
    if (site.caller) {
      this.add({ kind: 'open-module', id: openModuleId(site), site });
      this.add({ kind: 'close-module', id: closeModuleId(site), site });
    }
    for (const [name, variable] of module.variables)
      this.add({ kind: 'variable', id: `${prefix}var.${name}`, site, variable });
    for (const [name, local] of module.locals)
      this.add({ kind: 'local', id: `${prefix}local.${name}`, site, local });
    for (const [name, output] of module.outputs)
      this.add({ kind: 'output', id: `${prefix}output.${name}`, site, output });
    for (const [name, check] of module.checks)
      this.add({ kind: 'check', id: `${prefix}check.${name}`, site, check });
    for (const [name, block] of module.providers) {
      this.attempt(
        () => ({ address: `${prefix}provider.${name}`, range: block.range }),
        () => this.providers.forName(site, block),
      );
    }
    for (const [name, resource] of module.resources) {
      const id = prefix + name;
      this.attempt(
        () => ({ address: id, range: resource.range }),
        () => {
          const provider = this.providers.forName(site, resource.provider);
          const schema = typeSchema(provider.provider, resource);
          this.add({ kind: 'resource', id, site, name, resource, provider, schema });
          for (const { path, range } of resource.ignoreChanges === 'all' ? [] : resource.ignoreChanges) {
            checkSchemaPath(schema.block, path, range);
          }
        },
      );
    }
  }

  connect(node: GraphNode, root: ModuleSite): void {
    const { id, site } = node;
    const container = node.kind === 'open-module' || node.kind === 'close-module' ? site.caller?.site : site;
    if (site.caller && node.kind !== 'open-module') addEdge(this.edges, id, openModuleId(site));
    if (container?.caller) {
      addEdge(this.edges, id, openModuleId(container));
      if (node.kind !== 'check') addEdge(this.edges, closeModuleId(container), id);
    }
    if (node.kind === 'resource') addEdge(this.edges, id, node.provider.id);

    const subject = ({ range }: Diagnostic): DiagnosticSubject => {
      const written = bodyOf(node);
      const path = written && range && pathOfRange(written.body, written.schema, range);
      return { ...subjectOf(node), ...(path?.length && { path }) };
    };
    const awaited: string[] = [];
    for (const { references, context, explicit } of needsOf(node, root)) {
      for (const reference of references) {
        this.attempt(subject, () => {
          const targets = referenceTargets(reference, context, this.nodes);
          // A variable's validation names that variable, and the CLIs pass over a `depends_on` that names its own block.
          const mayNameItself = explicit || node.kind === 'variable';
          addEdge(this.edges, id, ...targets.filter((target) => target !== id || !mayNameItself));
          const direct =
            node.kind === 'resource'
              ? targets.filter((target) => this.nodes.get(target)?.kind === 'resource')
              : [];
          // As in the CLIs, depending on one instance of a module, or a module's on one of a resource, puts off no read.
          const next = reference.steps[referentOf(reference).consumed];
          const whole = next === undefined || next.kind === 'attribute';
          awaited.push(...(explicit && whole ? targets : direct));
          for (const target of targets)
            this.warnIfDeprecated(target, { ...subjectOf(node), range: reference.range });
        });
      }
    }
    this.awaited.set(id, awaited);
  }

  private warnIfDeprecated(id: string, subject: DiagnosticSubject): void {
    const node = this.nodes.get(id);
    if (node?.kind !== 'output' || node.output.deprecated === undefined) return;
    this.diagnostics.push(
      warningDiagnostic(`The output "${node.output.name}" is deprecated`, node.output.deprecated, subject),
    );
  }

  reportCycle(): void {
    const cycle = findCycle(this.edges);
    const first = cycle?.map((id) => this.nodes.get(id)).find((node) => node !== undefined);
    if (!cycle || !first) return;
    const [summary, detail] =
      cycle.length === 1
        ? ['Self-referential block', `${first.id} refers to itself.`]
        : ['Cycle', `These depend on each other: ${[...cycle, cycle[0]].join(' → ')}.`];
    this.diagnostics.push(errorDiagnostic(summary, detail, subjectOf(first)));
  }
}

/** With errors, the graph holds what could be understood, and is fit for validation only. */
export function buildGraph(
  module: Module,
  lookup: ProviderLookup,
): { graph: Graph; diagnostics: Diagnostic[] } {
  const root = siteTree(module);
  const builder = new GraphBuilder(lookup);
  for (const site of allSites(root)) builder.addNodes(site);
  for (const node of builder.nodes.values()) builder.connect(node, root);
  builder.reportCycle();
  const { nodes, edges, awaited, diagnostics, providers } = builder;
  return {
    graph: { root, nodes, edges, awaited, providerOf: (address) => providers.forStored(root, address) },
    diagnostics,
  };
}
