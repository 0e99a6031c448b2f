import { holdsOne } from '../common/schema/block-values.ts';
import type { BlockSchema, Nested } from '../common/schema/schema.ts';
import { type Diagnostic, DiagnosticError, errorDiagnostic } from '../common/values/diagnostics.ts';
import { attributeStep, formatPath, type Path } from '../common/values/path.ts';
import {
  attributeOf,
  isMapping,
  isNull,
  isSequence,
  isWhollyKnown,
  type Value,
} from '../common/values/value.ts';
import { childrenOf } from '../common/values/walk.ts';
import { blockFromPlain } from './from-plain.ts';

function problem(summary: string, path: Path, detail: string): Diagnostic {
  return errorDiagnostic(summary, `${formatPath(path)} ${detail}.`, { path });
}

function* nestedProblems(nested: Nested, value: Value, path: Path): Generator<Diagnostic> {
  if (holdsOne(nested)) return yield* blockProblems(nested.block, value, path);
  for (const [step, item] of childrenOf(value)) yield* blockProblems(nested.block, item, [...path, step]);
}

function* countProblems({ minItems, maxItems }: Nested, value: Value, path: Path): Generator<Diagnostic> {
  const count = isSequence(value) ? value.items.length : isNull(value) ? 0 : undefined;
  if (count === undefined || (value.kind === 'set' && !isWhollyKnown(value))) return;
  if (count < minItems) yield problem('Too few blocks', path, `needs at least ${minItems}`);
  if (maxItems > 0 && count > maxItems) yield problem('Too many blocks', path, `allows at most ${maxItems}`);
}

function* blockProblems(block: BlockSchema, object: Value, path: Path): Generator<Diagnostic> {
  if (!isMapping(object)) return;
  for (const [name, { required, optional, nested }] of block.attributes) {
    const [value, at] = [attributeOf(object, name), [...path, attributeStep(name)]];
    if (required && isNull(value)) yield problem('Missing required argument', at, 'is required');
    else if (!required && !optional && !isNull(value))
      yield problem('Read-only attribute', at, 'is set by the provider');
    else if (nested) yield* nestedProblems(nested, value, at);
  }
  for (const [name, nested] of block.blocks) {
    const [value, at] = [attributeOf(object, name), [...path, attributeStep(name)]];
    yield* countProblems(nested, value, at);
    // A group is there even when it was left out, and then asks for nothing.
    const absent = nested.nesting === 'group' && childrenOf(value).every(([, member]) => childless(member));
    if (!absent) yield* nestedProblems(nested, value, at);
  }
}

const childless = (value: Value): boolean => isNull(value) || (isSequence(value) && value.items.length === 0);

/** A configuration, with the checks that providers leave to their client. Throws `DiagnosticError`. */
export function configFromPlain(plain: unknown, block: BlockSchema): Value {
  const config = blockFromPlain('config', plain ?? {}, block);
  const problems = [...blockProblems(block, config, [])];
  if (problems.length > 0) throw new DiagnosticError(problems);
  return config;
}
