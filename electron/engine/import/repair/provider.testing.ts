// A provider in memory with the habits of the legacy SDK, for testing the rules one at a time.
import { printJson } from '../../../common/json/json.ts';
import { parseJson } from '../../../common/json/parse.ts';
import { valueFromJson, valueToJson } from '../../../common/json/value-json.ts';
import { markSensitiveAttributes } from '../../../common/schema/block-values.ts';
import { impliedType } from '../../../common/schema/implied-type.ts';
import type { BlockSchema, ProviderSchema } from '../../../common/schema/schema.ts';
import { type Diagnostic, errorDiagnostic } from '../../../common/values/diagnostics.ts';
import { unmark } from '../../../common/values/marks.ts';
import { attributeStep } from '../../../common/values/path.ts';
import { isNull, unknownValue, type Value } from '../../../common/values/value.ts';
import { mapChildren } from '../../../common/values/walk.ts';
import { type LiveObject, NO_PRIVATE } from '../../lifecycle/objects.ts';
import { normalizeBlocks } from '../../objects/normalize.ts';
import type { Imported } from './verdict.ts';

export type Plain = Record<string, unknown>;
type Complaints = (config: Plain) => (string | Diagnostic | false)[];

export interface Habits {
  readonly block: BlockSchema;
  /** What it plans for the arguments that are left out. */
  readonly defaults?: (config: Plain) => Plain;
  readonly forcesReplacement?: readonly string[];
  /** Turns a configuration into what would be stored for it. */
  readonly normalize?: (config: Plain) => Plain;
  readonly validate?: Complaints;
  readonly refusePlan?: Complaints;
  readonly generate?: (state: Plain) => Plain;
}

/** Without nulls, as it would be written. */
export function plainOf(block: BlockSchema, value: Value): Plain {
  const text = printJson(valueToJson(unmark(value), impliedType(block)));
  const isUnwritten = (key: string, each: unknown): boolean =>
    each === null || (block.blocks.has(key) && Array.isArray(each) && each.length === 0);
  return JSON.parse(text, (key, each: unknown) => (isUnwritten(key, each) ? undefined : each)) as Plain;
}

/** The legacy SDK cannot tell an empty value from none. */
const essence = (value: unknown): string | undefined =>
  JSON.stringify(value, (_, each: unknown) =>
    !each || (Array.isArray(each) && each.length === 0) ? undefined : each,
  );

export function fakeProvider(habits: Habits): {
  calls: string[];
  imported: (state: Plain, signal?: AbortSignal) => Imported;
} {
  const { block, defaults, forcesReplacement = [], generate } = habits;
  const calls: string[] = [];
  const valueOf = (plain: Plain): Value =>
    normalizeBlocks(block, valueFromJson(parseJson(JSON.stringify(plain)), impliedType(block)));
  const complaints = (about: Complaints | undefined, config: Value): Diagnostic[] =>
    (about?.(plainOf(block, config)) ?? [])
      .filter((each) => each !== false)
      .map((each) => (typeof each === 'string' ? errorDiagnostic(each) : each));

  function planned(prior: Value, config: Value, proposed: Value): Value {
    const written = plainOf(block, config);
    const wanted = {
      ...plainOf(block, proposed),
      ...defaults?.(written),
      ...written,
      ...habits.normalize?.(written),
    };
    if (isNull(prior))
      return mapChildren(valueOf(wanted), (value, step) => {
        const attribute = step.kind === 'attribute' ? block.attributes.get(step.name) : undefined;
        return attribute?.computed && isNull(value) ? unknownValue(attribute.type) : value;
      });
    return essence(plainOf(block, valueOf(wanted))) === essence(plainOf(block, prior))
      ? prior
      : valueOf(wanted);
  }

  const answer = <Answer>(call: string, given: Answer): Promise<Answer> => {
    calls.push(call);
    return Promise.resolve(given);
  };
  const process: Imported['process'] = {
    schema: { capabilities: { generateResourceConfig: generate !== undefined } } as ProviderSchema,
    generateResourceConfig: ({ state }) =>
      answer('generate', { config: valueOf(generate?.(plainOf(block, state)) ?? {}), diagnostics: [] }),
    validateResourceConfig: ({ config }) =>
      answer('validate', { diagnostics: complaints(habits.validate, config) }),
    planResourceChange: ({ prior, config, proposed }) =>
      answer('plan', {
        planned: { value: planned(prior.value, config, proposed), private: NO_PRIVATE },
        requiresReplace: forcesReplacement.map((name) => [attributeStep(name)]),
        legacyTypeSystem: true,
        diagnostics: complaints(habits.refusePlan, config),
      }),
  };
  return {
    calls,
    imported: (state, signal) => ({
      process,
      schema: { version: 0, block },
      request: { typeName: 'fake_thing' },
      options: { signal },
      object: { value: markSensitiveAttributes(block, valueOf(state)), private: NO_PRIVATE } as LiveObject,
    }),
  };
}
