import { hasErrors } from '../../../common/values/diagnostics.ts';
import { isNull } from '../../../common/values/value.ts';
import { rethrowUnlessRefusal } from './check.ts';
import { fieldValues } from './fields.ts';
import type { Draft } from './slots.ts';
import type { Trials } from './trials.ts';

/**
 * The guess without the arguments that the provider leaves out of the configuration it generates, if it does that.
 * The values stay those of the object, since a plan compares with them.
 */
export async function narrowedByProvider({ imported, outline }: Trials, guess: Draft): Promise<Draft> {
  const { process, schema, request, options } = imported;
  if (!process.generateResourceConfig || !process.schema.capabilities.generateResourceConfig) return guess;
  const answer = await process
    .generateResourceConfig({ typeName: request.typeName, state: outline.root.value }, options)
    .catch((error: unknown) => rethrowUnlessRefusal(imported, error));
  if (!('config' in answer) || hasErrors(answer.diagnostics) || isNull(answer.config)) return guess;
  const generated = fieldValues(schema.block, answer.config);
  const isGenerated = (field: string): boolean =>
    generated.get(field)?.some((value) => !isNull(value)) ?? false;
  return new Set([...guess].filter(({ required, field }) => required || isGenerated(field)));
}
