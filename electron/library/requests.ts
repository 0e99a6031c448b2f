// What the groups of calls share in turning a plain request into one for the plugin client.
import type { BlockSchema, SchemaKind } from '../common/schema/schema.ts';
import { diagnosticsOf, fail } from '../common/values/diagnostics.ts';
import type { Value } from '../common/values/value.ts';
import type { Answer as InnerAnswer, Deferrable, Provider, TypedConfig } from '../plugin/provider.ts';
import { requireSchema } from '../plugin/schema-lookup.ts';
import { configFromPlain } from './config.ts';
import { blockFromPlain } from './from-plain.ts';
import { plainDiagnostics, reporting } from './outcomes.ts';
import type { Answer, CallOptions } from './provider-types.ts';

export const NO_BYTES: Uint8Array = new Uint8Array();

/** Makes a public method of `work`. Only the signal is passed on from the caller's options. */
export function method<Request, Result>(
  work: (request: Request, options: CallOptions) => Promise<Result>,
): (request: Request, options?: CallOptions) => Promise<Result> {
  return (request, options) => reporting(options, () => work(request, { signal: options?.signal }));
}

export function typedConfig(
  provider: Provider,
  kind: SchemaKind,
  typeName: string,
  config: unknown,
): TypedConfig {
  return { typeName, config: configFromPlain(config, requireSchema(provider.schema, kind, typeName).block) };
}

export function metaFromPlain({ schema }: Provider, meta: unknown): Value | undefined {
  if (meta === undefined) return undefined;
  const { block } = schema.providerMeta ?? fail('Invalid value', 'providerMeta: this provider takes none');
  return blockFromPlain('providerMeta', meta, block);
}

/** A configuration that does not fit its schema is a finding like the provider's own, and so is not thrown. */
export async function validation(
  block: BlockSchema,
  plain: unknown,
  ask: (config: Value) => Promise<InnerAnswer>,
): Promise<Answer> {
  let config: Value;
  try {
    config = configFromPlain(plain, block);
  } catch (error) {
    return { diagnostics: plainDiagnostics(diagnosticsOf(error)) };
  }
  return { diagnostics: plainDiagnostics((await ask(config)).diagnostics) };
}

export function validator(
  provider: Provider,
  kind: SchemaKind,
  ask: (request: TypedConfig, options: CallOptions) => Promise<InnerAnswer>,
): (request: { typeName: string; config?: unknown }, options?: CallOptions) => Promise<Answer> {
  return method(({ typeName, config: plain }, options) =>
    validation(requireSchema(provider.schema, kind, typeName).block, plain, (config) =>
      ask({ typeName, config }, options),
    ),
  );
}

/** We tell providers that we cannot wait for a later round, so an answer that is put off is no answer. */
export function undeferred<Given extends Deferrable>(answer: Given): Given {
  if (answer.deferred)
    fail(
      'The provider deferred the call',
      `It gave the reason "${answer.deferred}", though deferring is not allowed.`,
    );
  return answer;
}
