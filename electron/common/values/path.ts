/** One step into a value: an object's attribute, a map's key, or a position in a list or tuple. */
export type PathStep =
  | { readonly kind: 'attribute'; readonly name: string }
  | { readonly kind: 'key'; readonly key: string }
  | { readonly kind: 'index'; readonly index: number };

export type Path = readonly PathStep[];

export const attributeStep = (name: string): PathStep => ({ kind: 'attribute', name });
export const keyStep = (key: string): PathStep => ({ kind: 'key', key });
export const indexStep = (index: number): PathStep => ({ kind: 'index', index });

/** The name, key or index that a step selects. */
export function stepSelector(step: PathStep): string | number {
  return step.kind === 'attribute' ? step.name : step.kind === 'key' ? step.key : step.index;
}

/** As it would be written in HCL: `ingress[0].ports["http"]`. */
export function formatPath(path: Path): string {
  return path
    .map((step, position) => {
      if (step.kind !== 'attribute') return `[${JSON.stringify(stepSelector(step))}]`;
      return position === 0 ? step.name : `.${step.name}`;
    })
    .join('');
}

/** Attribute and key steps count as the same here, since `a.b` and `a["b"]` select the same thing. */
export function pathStartsWith(path: Path, prefix: Path): boolean {
  return prefix.every((step, position) => {
    const other = path[position];
    return other !== undefined && stepSelector(other) === stepSelector(step);
  });
}

export const pathsEqual = (a: Path, b: Path): boolean => a.length === b.length && pathStartsWith(a, b);
