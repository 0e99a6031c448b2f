import { parseExpression } from '../syntax/parse.ts';
import { traversalOf } from '../syntax/literal.ts';
import { quoteString } from '../syntax/print.ts';
import { attributeStep, type Path } from '../values/path.ts';
import { compareText } from '../values/text.ts';

/** A number under `count`, a string under `for_each`, and otherwise absent. */
export type InstanceKey = number | string | undefined;

export interface ModuleStep {
  readonly name: string;
  readonly key?: InstanceKey;
}

export type ResourceMode = 'managed' | 'data' | 'ephemeral';

export interface ResourceAddress {
  /** Empty at the root. */
  readonly module: readonly ModuleStep[];
  readonly mode: ResourceMode;
  readonly type: string;
  readonly name: string;
}

export interface InstanceAddress extends ResourceAddress {
  readonly key?: InstanceKey;
}

function formatKey(key: InstanceKey): string {
  return key === undefined ? '' : `[${typeof key === 'number' ? key : quoteString(key)}]`;
}

export function formatModulePath(module: readonly ModuleStep[]): string {
  return module.map(({ name, key }) => `module.${name}${formatKey(key)}`).join('.');
}

/** `module.net["a"].aws_subnet.private[0]` */
export function formatAddress({ module, mode, type, name, key }: InstanceAddress): string {
  const prefix = module.length > 0 ? `${formatModulePath(module)}.` : '';
  return `${prefix}${mode === 'managed' ? '' : `${mode}.`}${type}.${name}${formatKey(key)}`;
}

/** The block that an instance comes from, without any keys: the form that `dependencies` in state uses. */
export function formatBlockAddress({ module, mode, type, name }: ResourceAddress): string {
  return formatAddress({ module: module.map((step) => ({ name: step.name })), mode, type, name });
}

/** Names one object: the current one of an instance, or a deposed one that awaits destruction. */
export function objectId(address: InstanceAddress, deposed?: string): string {
  return deposed === undefined ? formatAddress(address) : `${formatAddress(address)} (deposed ${deposed})`;
}

export interface ParsedAddress {
  readonly module: readonly ModuleStep[];
  /** Absent if the steps name a module only. */
  readonly instance?: InstanceAddress;
  /** The steps after the address. */
  readonly rest: Path;
}

/** Reads the address at the start of a reference such as `module.a.data.x.y[0].id`. */
export function addressFromSteps(steps: Path): ParsedAddress {
  let at = 0;
  const nameAt = (position: number): string | undefined => {
    const step = steps[position];
    return step?.kind === 'attribute' ? step.name : undefined;
  };
  const takeKey = (): { key?: InstanceKey } => {
    const step = steps[at];
    if (step === undefined || step.kind === 'attribute') return {};
    at++;
    return { key: step.kind === 'key' ? step.key : step.index };
  };
  const module: ModuleStep[] = [];
  for (let name = nameAt(1); nameAt(at) === 'module' && name !== undefined; name = nameAt(at + 1)) {
    at += 2;
    module.push({ name, ...takeKey() });
  }
  const prefix = nameAt(at);
  const mode = prefix === 'data' || prefix === 'ephemeral' ? prefix : 'managed';
  const start = mode !== 'managed' || prefix === 'resource' ? at + 1 : at;
  const [type, name] = [nameAt(start), nameAt(start + 1)];
  if (type === undefined || name === undefined) return { module, rest: steps.slice(at) };
  at = start + 2;
  const instance: InstanceAddress = { module, mode, type, name, ...takeKey() };
  return { module, instance, rest: steps.slice(at) };
}

/** Undefined unless the whole text is the address of a module, a resource or an instance. */
export function parseAddress(text: string): ParsedAddress | undefined {
  const { expression, diagnostics } = parseExpression(text, '');
  const traversal = expression && diagnostics.length === 0 ? traversalOf(expression) : undefined;
  const parsed = traversal && addressFromSteps([attributeStep(traversal.root), ...traversal.steps]);
  return parsed?.rest.length === 0 ? parsed : undefined;
}

export const parseInstanceAddress = (text: string): InstanceAddress | undefined =>
  parseAddress(text)?.instance;

function compareKeys(a: InstanceKey, b: InstanceKey): number {
  if (typeof a === 'number' && typeof b === 'number') return a - b;
  if (typeof a === 'string' && typeof b === 'string') return compareText(a, b);
  const rank = (key: InstanceKey): number => (key === undefined ? 0 : typeof key === 'number' ? 1 : 2);
  return rank(a) - rank(b);
}

/** The order of state files and plans. */
export function compareAddresses(a: InstanceAddress, b: InstanceAddress): number {
  return (
    compareText(formatModulePath(a.module), formatModulePath(b.module)) ||
    compareText(a.mode, b.mode) ||
    compareText(a.type, b.type) ||
    compareText(a.name, b.name) ||
    compareKeys(a.key, b.key)
  );
}
