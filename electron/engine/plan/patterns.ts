import {
  formatAddress,
  type InstanceAddress,
  type InstanceKey,
  type ModuleStep,
  type ParsedAddress,
} from '../../common/addresses/resource.ts';

export const ANY_KEY = Symbol('any key');

/** One level of an address: `module.a` or `data.http.b`, and which of its instances. */
export interface Segment {
  readonly name: string;
  readonly key: InstanceKey | typeof ANY_KEY;
}

/** Selects what it names and everything inside it. */
export type Pattern = readonly Segment[];

export const moduleSegments = (module: readonly ModuleStep[]): Segment[] =>
  module.map(({ name, key }) => ({ name: `module.${name}`, key }));

export function segmentsOf({ module, mode, type, name, key }: InstanceAddress): Segment[] {
  return [...moduleSegments(module), { name: formatAddress({ module: [], mode, type, name }), key }];
}

export const parsedSegments = ({ module, instance }: ParsedAddress): Segment[] =>
  instance ? segmentsOf(instance) : moduleSegments(module);

/** Every instance of the module at that place in the tree of calls. */
export const anyInstanceOf = (path: readonly string[]): Segment[] =>
  path.map((name) => ({ name: `module.${name}`, key: ANY_KEY }));

export function withLastKey(pattern: Pattern, key: Segment['key']): Segment[] {
  return pattern.map((segment, position) =>
    position === pattern.length - 1 ? { ...segment, key } : segment,
  );
}

/** Whether the pattern selects these segments, or, if they too are a pattern, some of what they select. */
export function selects(pattern: Pattern, segments: Pattern): boolean {
  return pattern.every(({ name, key }, position) => {
    const other = segments[position];
    return other?.name === name && (key === ANY_KEY || other.key === ANY_KEY || other.key === key);
  });
}

export function formatPattern(pattern: Pattern): string {
  return pattern
    .map(({ name, key }) => (key === ANY_KEY || key === undefined ? name : `${name}[${JSON.stringify(key)}]`))
    .join('.');
}
