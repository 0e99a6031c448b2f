import type { Expression } from '../../common/syntax/ast.ts';
import { fail } from '../../common/values/diagnostics.ts';
import { evaluateConstant } from '../expressions/constant.ts';
import { primitiveOf } from './content.ts';

/** The OpenTofu release whose language we follow. `required_version` is checked against it. */
export const LANGUAGE_VERSION = '1.11.5';

interface Version {
  readonly numbers: readonly number[];
  readonly prerelease: string;
}

export interface Bound extends Version {
  readonly operator: string;
}

const BOUND = /^(=|!=|>=|<=|>|<|~>)?\s*v?(\d+(?:\.\d+)*)(?:(?:-|(?=[a-z]))([\w~.-]+))?(?:\+[\w~.-]+)?$/i;

function parseBound(text: string): Bound | undefined {
  const [, operator = '=', numbers, prerelease = ''] = BOUND.exec(text.trim()) ?? [];
  return numbers === undefined
    ? undefined
    : { operator, numbers: numbers.split('.').map(Number), prerelease };
}

/** Throws `DiagnosticError`. */
export function parseBounds(text: string, { range }: Expression): Bound[] {
  const advice = `${JSON.stringify(text)} is not a version constraint. Write one like ">= 1.2, < 2.0" or "~> 1.2".`;
  return text
    .split(',')
    .map((part) => parseBound(part) ?? fail('Invalid version constraint', advice, { range }));
}

/** The text of a constant constraint, or nothing for null. Throws `DiagnosticError`. */
export function constraintText(expression: Expression): string | undefined {
  const value = evaluateConstant(expression, 'a version constraint');
  return value.kind === 'null' ? undefined : primitiveOf(value, 'string', 'version', expression).value;
}

function compareNumbers(a: readonly number[], b: readonly number[]): number {
  const positions = Array.from(
    { length: Math.max(a.length, b.length) },
    (_, at) => (a[at] ?? 0) - (b[at] ?? 0),
  );
  return positions.find((difference) => difference !== 0) ?? 0;
}

function compareVersions(a: Version, b: Version): number {
  const byRelease = compareNumbers(a.numbers, b.numbers) || Number(!a.prerelease) - Number(!b.prerelease);
  return byRelease || a.prerelease.localeCompare(b.prerelease, 'en', { numeric: true });
}

function meetsBound(version: Version, bound: Bound): boolean {
  const { operator, numbers } = bound;
  const order = compareVersions(version, bound);
  if (operator === '=' || operator === '!=') return (order === 0) === (operator === '=');
  // A prerelease counts only where the bound names one of the same release.
  if (version.prerelease && (!bound.prerelease || compareNumbers(version.numbers, numbers) !== 0))
    return false;
  if (operator === '~>') {
    return order >= 0 && numbers.slice(0, -1).every((number, at) => number === (version.numbers[at] ?? 0));
  }
  return order === 0 ? operator.endsWith('=') : operator.startsWith(order > 0 ? '>' : '<');
}

/** By the rules for modules and `required_version`, which differ from those for providers: `~> 1` allows 2.0. */
export function meetsBounds(text: string, bounds: readonly Bound[]): boolean {
  const version = parseBound(text);
  return version !== undefined && bounds.every((bound) => meetsBound(version, bound));
}
