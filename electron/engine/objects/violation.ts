import { printValue } from '../../common/syntax/print.ts';
import { type Diagnostic, errorDiagnostic } from '../../common/values/diagnostics.ts';
import { formatPath, type Path, pathStartsWith } from '../../common/values/path.ts';
import { isMapping, isSequence, isUnknown, type Value } from '../../common/values/value.ts';

/** A provider's answer broke a rule of the protocol. */
export interface Violation {
  readonly path: Path;
  readonly rule: string;
  readonly expected?: Value;
  readonly actual?: Value;
}

const MAX_SHOWN = 200;

function show(value: Value): string {
  if (isUnknown(value)) return 'an unknown value';
  if (isSequence(value) || isMapping(value)) return `this ${value.kind}`;
  const text = value.kind === 'string' ? JSON.stringify(value.value) : printValue(value);
  return text.length > MAX_SHOWN ? `${text.slice(0, MAX_SHOWN)}…` : text;
}

/** Values at or below one of the `secret` paths are not quoted. */
export function reportViolations(
  summary: string,
  violations: readonly Violation[],
  secret: readonly Path[],
  blame = 'This is a fault in the provider.',
): Diagnostic[] {
  return violations.map(({ path, rule, expected, actual }) => {
    const hiding = secret.find((secretPath) => pathStartsWith(path, secretPath));
    const values =
      expected && actual && !hiding ? `: expected ${show(expected)}, but got ${show(actual)}` : '';
    const where = formatPath(hiding ?? path) || 'The object';
    return errorDiagnostic(summary, `${where} ${rule}${values}. ${blame}`, {
      path: hiding ?? path,
    });
  });
}
