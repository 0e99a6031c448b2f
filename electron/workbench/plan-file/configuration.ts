// What a plan file's `configuration` tells: which arguments each block sets, and which blocks it refers to.
import { isJsonArray, isJsonObject, type Json } from '../../common/json/json.ts';
import { addEdge, type Edges } from '../../engine/graph/dag.ts';
import { asEntries, asItems, asText, asTexts, fieldAt } from './fields.ts';

export interface FileConfiguration {
  /** By block address. */
  readonly arguments: ReadonlyMap<string, ReadonlySet<string>>;
  readonly dependencies: ReadonlyMap<string, readonly string[]>;
}

/** One that is never closed reaches to the end, so that no text is searched twice. */
const INDEX = /\[(?:"(?:[^"\\]|\\.)*")?[^\]]*\]?/g;
const withoutKeys = (address: string): string => address.replace(INDEX, '');

function referencesIn(json: Json | undefined): string[] {
  if (isJsonArray(json)) return json.flatMap(referencesIn);
  if (!isJsonObject(json)) return [];
  const own = asTexts(json.get('references')).map(withoutKeys);
  // Each reference is listed with all its beginnings, and `module.a` alone would mean every output.
  const beginnings = new Set(own.map((name) => name.slice(0, Math.max(0, name.lastIndexOf('.')))));
  const longest = own.filter((name) => !beginnings.has(name));
  return [
    ...longest,
    ...[...json].flatMap(([name, inner]) => (name === 'constant_value' ? [] : referencesIn(inner))),
  ];
}

/** The block, variable or module output that a reference starts with. */
function referent(reference: string): string {
  const steps = reference.split('.');
  const [root = ''] = steps;
  if (root === 'module' && steps.length > 2) return `module.${steps[1]}.output ${steps[2]}`;
  return steps.slice(0, ['data', 'ephemeral'].includes(root) ? 3 : 2).join('.');
}

function metaReferences(block: Json | undefined): string[] {
  return [
    ...['count_expression', 'for_each_expression'].flatMap((name) => referencesIn(fieldAt(block, name))),
    ...asTexts(fieldAt(block, 'depends_on')).map(withoutKeys),
  ];
}

interface Found {
  readonly edges: Edges;
  readonly arguments: Map<string, ReadonlySet<string>>;
  /** The format leaves out what locals refer to. */
  readonly usingLocals: Set<string>;
}

function readModule(
  found: Found,
  module: Json | undefined,
  prefix: string,
  inherited: readonly string[],
): void {
  const resolved = (references: string[]): string[] => references.map((name) => prefix + referent(name));
  const link = (name: string, references: string[]): void => {
    addEdge(found.edges, name);
    for (const needed of [...resolved(references), ...inherited]) addEdge(found.edges, name, needed);
    if (references.some((reference) => reference.startsWith('local.'))) found.usingLocals.add(name);
    if (prefix) addEdge(found.edges, prefix.slice(0, -1), name);
  };
  for (const resource of asItems(fieldAt(module, 'resources'))) {
    const address = prefix + (asText(fieldAt(resource, 'address')) ?? '');
    const expressions = fieldAt(resource, 'expressions');
    found.arguments.set(address, new Set(asEntries(expressions).keys()));
    link(address, [
      ...[...asEntries(expressions).values()].flatMap(referencesIn),
      ...metaReferences(resource),
    ]);
  }
  for (const [name, output] of asEntries(fieldAt(module, 'outputs')))
    link(`${prefix}output ${name}`, [
      ...referencesIn(fieldAt(output, 'expression')),
      ...metaReferences(output),
    ]);
  for (const [name, call] of asEntries(fieldAt(module, 'module_calls'))) {
    const inner = `${prefix}module.${name}.`;
    for (const [variable, expression] of asEntries(fieldAt(call, 'expressions')))
      link(`${inner}var.${variable}`, referencesIn(expression));
    link(inner.slice(0, -1), []);
    readModule(found, fieldAt(call, 'module'), inner, [...inherited, ...resolved(metaReferences(call))]);
  }
}

function storedDependencies(module: Json | undefined): [string, string[]][] {
  return [
    ...asItems(fieldAt(module, 'resources')).map((resource): [string, string[]] => [
      withoutKeys(asText(fieldAt(resource, 'address')) ?? ''),
      asTexts(fieldAt(resource, 'depends_on')),
    ]),
    ...asItems(fieldAt(module, 'child_modules')).flatMap(storedDependencies),
  ];
}

export function readConfiguration(plan: Json): FileConfiguration {
  const found: Found = { edges: new Map(), arguments: new Map(), usingLocals: new Set() };
  readModule(found, fieldAt(plan, 'configuration', 'root_module'), '', []);
  // State knows the dependencies of the blocks that are gone, and those that lead through locals.
  const dependencies = new Map(storedDependencies(fieldAt(plan, 'prior_state', 'values', 'root_module')));
  for (const block of found.arguments.keys()) {
    const reached = new Set(found.edges.get(block));
    const between = [block];
    for (const name of reached) {
      if (found.arguments.has(name)) continue;
      between.push(name);
      for (const next of found.edges.get(name) ?? []) reached.add(next);
    }
    const stored = between.some((name) => found.usingLocals.has(name)) ? (dependencies.get(block) ?? []) : [];
    const nearest = [...reached].filter((name) => name !== block && found.arguments.has(name));
    dependencies.set(block, [...new Set([...nearest, ...stored])]);
  }
  return { arguments: found.arguments, dependencies };
}
