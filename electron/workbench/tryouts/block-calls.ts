// The try-outs of whatever is configured by a block: data sources, list resources, ephemeral resources and actions.
import { markSensitiveAttributes } from '../../common/schema/block-values.ts';
import type { SchemaKind } from '../../common/schema/schema.ts';
import { fail, hasErrors } from '../../common/values/diagnostics.ts';
import { markedPaths, markPaths, unmark } from '../../common/values/marks.ts';
import { EPHEMERAL, isNull, objectValue, SENSITIVE, type Value } from '../../common/values/value.ts';
import type { Answer, Deferrable, Lease, TypedConfig } from '../../plugin/provider.ts';
import { requireSchema } from '../../plugin/schema-lookup.ts';
import { runListing } from './listing.ts';
import { withAllGivenSecret } from './masking.ts';
import { configure, type Configured, knownValueOf, type Setting } from './prepare.ts';
import type { Form } from './report.ts';

export interface Prepared extends Setting, Configured {
  readonly form: Form;
  /** The arguments with their marks. */
  readonly marked: Value;
  readonly call: TypedConfig;
}

const VALIDATIONS = {
  data: 'validateDataSourceConfig',
  ephemeral: 'validateEphemeralResourceConfig',
  action: 'validateActionConfig',
} as const;

/** Arguments that are at fault configure nothing. */
export async function prepare(
  setting: Setting,
  kind: Extract<SchemaKind, 'list' | keyof typeof VALIDATIONS>,
): Promise<Prepared> {
  const { request, bench, report, options } = setting;
  const typeName = request.reference.type;
  const { block } = requireSchema(await bench.schema(), kind, typeName);
  const form = { name: 'arguments', text: request.text, schema: block } as const;
  const marked = await knownValueOf(setting, form);
  const call = { typeName, config: unmark(marked) };
  const configured = await configure(setting);
  if (kind !== 'list') {
    await report.step('Validate', async () =>
      report.accept(await configured.provider[VALIDATIONS[kind]](call, options), form),
    );
  }
  return { ...setting, ...configured, form, marked, call };
}

function accept<Given extends Answer & Deferrable>({ report, form }: Prepared, answer: Given): Given {
  report.accept(answer, form);
  if (answer.deferred)
    fail(
      'The provider deferred the call',
      `It gave the reason "${answer.deferred}", though deferring is not allowed.`,
    );
  return answer;
}

/** An answer may quote its own secrets, so they are learnt before its diagnostics are masked. */
function showObject(prepared: Prepared, answer: Answer & Deferrable, value: Value): void {
  const { report, form, marked } = prepared;
  const remarked = markPaths(value, markedPaths(marked, SENSITIVE | EPHEMERAL));
  report.secrets.note(remarked, form.schema);
  accept(prepared, answer);
  if (isNull(value))
    fail(
      'Provider produced a null object',
      'It gave neither a result nor an error. This is a fault in the provider.',
    );
  report.setResult(remarked, form.schema);
}

export function readDataSource(prepared: Prepared): Promise<void> {
  const { report, provider, providerMeta, call, options } = prepared;
  return report.step('Read', async () => {
    const answer = await provider.readDataSource({ ...call, providerMeta }, options);
    showObject(prepared, answer, answer.value);
  });
}

/** An object that cannot be listed does not end the listing. */
export function listObjects({ request, report, provider, form, call, options }: Prepared): Promise<void> {
  const listing = { ...call, limit: request.limit, includeResource: request.includesObjects };
  const block = provider.schema.types.resource.get(call.typeName)?.block;
  return report.step('List', async () => {
    for await (const { displayName, identity, value, diagnostics } of runListing(
      provider,
      listing,
      options,
    )) {
      const object = value && block && markSensitiveAttributes(block, value);
      if (identity) {
        const parts: [string, Value][] = object ? [['object', object]] : [];
        report.addObject(displayName, objectValue([['identity', identity], ...parts]));
      }
      report.addProblems(diagnostics, form);
    }
  });
}

/** `onOpened` hears of the lease even if the result is at fault, since it has to be closed all the same. */
export function openEphemeral(prepared: Prepared, onOpened: (lease: Lease) => void): Promise<void> {
  const { report, provider, call, marked, options } = prepared;
  return report.step('Open', async () => {
    const answer = await provider.openEphemeralResource(call, options);
    if (!answer.deferred && !hasErrors(answer.diagnostics)) onOpened(answer);
    showObject(prepared, answer, withAllGivenSecret(answer.value, marked));
  });
}

export function planAction(prepared: Prepared): Promise<void> {
  const { report, provider, call, marked, form, options } = prepared;
  return report.step('Plan', async () => {
    accept(prepared, await provider.planAction(call, options));
    report.setResult(marked, form.schema);
  });
}

export function invokeAction({ report, provider, call, form, options }: Prepared): Promise<void> {
  return report.step('Invoke', async () => {
    for await (const event of provider.invokeAction(call, options)) {
      if (event.kind === 'progress') report.addMessage(event.message);
      else report.accept(event, form);
    }
  });
}
