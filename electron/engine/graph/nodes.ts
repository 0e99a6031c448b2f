import type { ProviderConfigAddress } from '../../common/addresses/provider.ts';
import type { Schema } from '../../common/schema/schema.ts';
import type { Attribute } from '../../common/syntax/ast.ts';
import type {
  Check,
  Module,
  ModuleCall,
  Output,
  ProviderBlock,
  Resource,
  Variable,
} from '../../language/config/model.ts';
import type { AvailableProvider } from '../providers.ts';
import type { ReadonlyEdges } from './dag.ts';

/** A module at one place in the tree of calls, before `count` or `for_each` multiplies it. */
export interface ModuleSite {
  readonly module: Module;
  readonly path: readonly string[];
  /** Starts the id of every node in it: `module.a.module.b.` */
  readonly prefix: string;
  readonly caller?: { readonly site: ModuleSite; readonly call: ModuleCall };
  readonly children: ReadonlyMap<string, ModuleSite>;
}

interface NodeBase {
  readonly id: string;
  readonly site: ModuleSite;
}

export interface ProviderNode extends NodeBase {
  readonly kind: 'provider';
  readonly address: ProviderConfigAddress;
  readonly provider: AvailableProvider;
  /** As the module calls it. */
  readonly name: string;
  /** Absent for a default configuration that is not written out. */
  readonly block?: ProviderBlock;
}

export interface ResourceNode extends NodeBase {
  readonly kind: 'resource';
  readonly resource: Resource;
  /** Its address within its module. */
  readonly name: string;
  readonly provider: ProviderNode;
  readonly schema: Schema;
}

export type GraphNode =
  | ProviderNode
  | ResourceNode
  | (NodeBase &
      (
        | { readonly kind: 'variable'; readonly variable: Variable }
        | { readonly kind: 'local'; readonly local: Attribute }
        | { readonly kind: 'output'; readonly output: Output }
        | { readonly kind: 'check'; readonly check: Check }
        /** Makes the instances of `site`. Everything in them waits for it. */
        | { readonly kind: 'open-module' }
        /** Waits for everything in the instances of `site`. */
        | { readonly kind: 'close-module' }
      ));

export type NodeOf<Kind extends GraphNode['kind']> = Extract<GraphNode, { kind: Kind }>;

/** One node for each block of the configuration, however many instances it has. */
export interface Graph {
  readonly root: ModuleSite;
  readonly nodes: ReadonlyMap<string, GraphNode>;
  readonly edges: ReadonlyEdges;
  /** For each data source, ephemeral resource and module opening, the nodes whose pending changes put off a read. */
  readonly awaited: ReadonlyMap<string, readonly string[]>;
  /** Finds or adds the node for a provider configuration that state names. Throws if its block is gone. */
  providerOf(address: ProviderConfigAddress): ProviderNode;
}

export const openModuleId = ({ prefix }: ModuleSite): string => `${prefix.slice(0, -1)} (instances)`;
export const closeModuleId = ({ prefix }: ModuleSite): string => prefix.slice(0, -1);

export function siteTree(module: Module, caller?: ModuleSite['caller']): ModuleSite {
  const path = caller ? [...caller.site.path, caller.call.name] : [];
  const children = new Map<string, ModuleSite>();
  const site = { module, path, prefix: path.map((name) => `module.${name}.`).join(''), caller, children };
  for (const [name, call] of module.calls) children.set(name, siteTree(call.module, { site, call }));
  return site;
}

export const allSites = (site: ModuleSite): ModuleSite[] => [
  site,
  ...[...site.children.values()].flatMap(allSites),
];

export function siteAt(root: ModuleSite, path: readonly string[]): ModuleSite | undefined {
  return path.reduce<ModuleSite | undefined>((site, name) => site?.children.get(name), root);
}

export function resourceNodes(graph: Graph): ResourceNode[] {
  return [...graph.nodes.values()].filter((node) => node.kind === 'resource');
}
