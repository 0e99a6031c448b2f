// What the groups of calls share in turning a plain request into one for the plugin client.
import type { BlockSchema, SchemaKind } from '../common/schema/schema.ts';
import { diagnosticsOf, fail } from '../common/values/diagnostics.ts';
import type { Value } from '../common/values/value.ts';
import type {
  Answer as InnerAnswer,
  CallOptions as InnerOptions,
  Deferrable as InnerDeferrable,
  Provider,
  TypedConfig,
} from '../plugin/provider.ts';
import { requireSchema } from '../plugin/schema-lookup.ts';
import { checkFields, checkRequest } from './arguments.ts';
import { configFromPlain } from './config.ts';
import { blockFromPlain } from './from-plain.ts';
import { plainDiagnostics, reporting, reportingEach } from './outcomes.ts';
import type { WithDiagnostics, CallOptions, Deferrable } from './provider-types.ts';

export const NO_BYTES: Uint8Array = new Uint8Array();

const CAPABILITIES = {
  deferralAllowed: 'true or false',
  writeOnlyAttributesAllowed: 'true or false',
} as const;

/** Checks a request, and gives what the plugin client is told beside it: the signal and the capabilities. */
export function innerOptions(request: object, options: CallOptions | undefined): InnerOptions {
  checkRequest(request);
  const given = ('clientCapabilities' in request ? request.clientCapabilities : undefined) ?? {};
  checkFields('request.clientCapabilities', given, CAPABILITIES);
  const entries = Object.entries(given).filter(([, value]) => value !== undefined);
  return { signal: options?.signal, capabilities: Object.fromEntries(entries) };
}

/** Makes a public method of `work`. */
export function method<Request extends object, Result>(
  work: (request: Request, options: InnerOptions) => Promise<Result>,
): (request: Request, options?: CallOptions) => Promise<Result> {
  return (request, options) => reporting(options, () => work(request, innerOptions(request, options)));
}

export function streamingMethod<Request extends object, Event>(
  work: (request: Request, options: InnerOptions) => AsyncIterable<Event>,
): (request: Request, options?: CallOptions) => AsyncIterable<Event> {
  return (request, options) => reportingEach(options, () => work(request, innerOptions(request, options)));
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
): Promise<WithDiagnostics> {
  let config: Value;
  try {
    config = configFromPlain(plain, block);
  } catch (error) {
    return { diagnostics: plainDiagnostics(diagnosticsOf(error)) };
  }
  return { diagnostics: plainDiagnostics((await ask(config)).diagnostics) };
}

export function validator<Request extends { typeName: string; config?: unknown }>(
  provider: Provider,
  kind: SchemaKind,
  ask: (config: TypedConfig, options: InnerOptions, request: Request) => Promise<InnerAnswer>,
): (request: Request, options?: CallOptions) => Promise<WithDiagnostics> {
  return method((request, options) =>
    validation(requireSchema(provider.schema, kind, request.typeName).block, request.config, (config) =>
      ask({ typeName: request.typeName, config }, options, request),
    ),
  );
}

/** From a provider that was not allowed to wait, an answer that is put off is no answer. */
export function deferral({ deferred: reason }: InnerDeferrable, { capabilities }: InnerOptions): Deferrable {
  if (reason === undefined) return {};
  if (capabilities?.deferralAllowed) return { deferred: { reason } };
  return fail(
    'The provider deferred the call',
    `It gave the reason "${reason}", though deferring is not allowed.`,
  );
}
