import {
  type Diagnostic,
  DiagnosticError,
  errorDiagnostic,
  hasErrors,
} from '../../../common/values/diagnostics.ts';
import { markedPaths, markPaths, unmark } from '../../../common/values/marks.ts';
import type { Value } from '../../../common/values/value.ts';
import type { Answer, Deferrable } from '../../../plugin/provider.ts';
import { Secrets } from '../../../plugin/secrets.ts';
import type { LiveObject } from '../../lifecycle/objects.ts';
import { type ObjectPlan, planObject } from '../../lifecycle/plan-object.ts';
import { shapeErrors } from './shape-errors.ts';
import type { Imported, Verdict } from './verdict.ts';

function masked({ object, schema }: Imported, config: Value, said: readonly Diagnostic[]): Diagnostic[] {
  if (said.length === 0) return [];
  const secrets = new Secrets();
  for (const value of [object.value, config]) secrets.note(value, schema.block);
  return said.map(secrets.maskDiagnostic);
}

/** What decoding the block and the provider's validation would say. */
export async function validate(imported: Imported, config: Value): Promise<readonly Diagnostic[]> {
  const { process, schema, request, options } = imported;
  options.signal?.throwIfAborted();
  const errors = shapeErrors(schema.block, config);
  if (errors.length > 0) return errors;
  const asked = { typeName: request.typeName, config: unmark(config) };
  return masked(imported, config, (await process.validateResourceConfig(asked, options)).diagnostics);
}

/** A cancelled call or a dead provider says nothing about the configuration. */
export function rethrowUnlessRefusal({ options, process }: Imported, error: unknown): Answer {
  if (!(error instanceof DiagnosticError) || options.signal?.aborted || process.alive === false) throw error;
  return { diagnostics: error.diagnostics };
}

export interface Planned {
  /** Absent if the provider refused. */
  readonly plan?: ObjectPlan;
  readonly diagnostics: readonly Diagnostic[];
}

/** Plans a configuration that has passed validation. Without `prior`, as a new object. */
export async function plan(imported: Imported, config: Value, prior?: LiveObject): Promise<Planned> {
  const { process, schema, request, options } = imported;
  const said: Diagnostic[] = [];
  const accept = <Given extends Answer & Deferrable>(answer: Given): Given => {
    if (hasErrors(answer.diagnostics)) throw new DiagnosticError(answer.diagnostics);
    if (answer.deferred !== undefined)
      throw new DiagnosticError([
        errorDiagnostic('Provider deferred its answer', `It put this object off (${answer.deferred}).`),
      ]);
    said.push(...answer.diagnostics);
    return answer;
  };
  const session = { process, schema, request, options, accept };
  try {
    const planned = await planObject(session, { prior, config, ignoreChanges: [] });
    return { plan: planned, diagnostics: masked(imported, config, said) };
  } catch (error) {
    return { diagnostics: masked(imported, config, rethrowUnlessRefusal(imported, error).diagnostics) };
  }
}

/** The verdict on a configuration that passed validation with these warnings. */
export async function planVerdict(
  imported: Imported,
  config: Value,
  warnings: readonly Diagnostic[],
): Promise<Verdict> {
  const { object } = imported;
  // State has no record of what is secret in an imported object, so the configuration tells.
  const prior = { ...object, value: markPaths(object.value, markedPaths(config)) };
  const { plan: planned, diagnostics: said } = await plan(imported, config, prior);
  const diagnostics = [...warnings, ...said];
  if (!planned) return { kind: 'invalid', diagnostics };
  const { action, after, replacePaths } = planned;
  if (action === 'no-op') return { kind: 'clean', diagnostics };
  return action === 'replace'
    ? { kind: 'replace', after, replacePaths, diagnostics }
    : { kind: 'update', after, diagnostics };
}

/** One validation and one plan. Rejects only if cancelled, or if the provider gave no answer. */
export async function checkConfig(imported: Imported, config: Value): Promise<Verdict> {
  const diagnostics = await validate(imported, config);
  return hasErrors(diagnostics)
    ? { kind: 'invalid', diagnostics }
    : planVerdict(imported, config, diagnostics);
}
