import type { CallSummary, DecodedCall, Operation } from '../../../common/calls/call.ts';
import { diagnosticsIn, fieldIn, leavesOf, type Message, valueField } from '../../../common/calls/message.ts';
import { changesRemote, factsOf, type Method, methodTitle } from '../../../common/calls/methods.ts';
import type { CallDraft, DraftCheck } from '../../../common/contract/call-views.ts';
import type { CallAnswers } from '../../../common/contract/calls.ts';
import type { Request } from '../../../common/contract/requests.ts';
import { impliedType } from '../../../common/schema/implied-type.ts';
import {
  type Diagnostic,
  diagnosticsOf,
  errorDiagnostic,
  fail,
  hasErrors,
} from '../../../common/values/diagnostics.ts';
import { indexStep } from '../../../common/values/path.ts';
import { isMapping, isNull, objectValue } from '../../../common/values/value.ts';
import { decodeCall } from '../../../plugin/codec/decode.ts';
import { encodeCall } from '../../../plugin/codec/encode.ts';
import { typeNameIn } from '../../../plugin/codec/slots.ts';
import { concealValue } from '../../../plugin/masking/conceal.ts';
import { sendCall, wireOf } from '../../../plugin/send.ts';
import type { CallLog } from '../../calls/call-log.ts';
import { duringOperation } from '../../calls/operations.ts';
import { constantScope, decodeDraft } from '../../draft.ts';
import { providerNamed } from '../schemas.ts';
import {
  type Configuring,
  connect,
  type Destination,
  destinationOf,
  prepare,
  stoppably,
} from './destination.ts';
import type { Original } from './detail.ts';
import { type Draft, latestSound } from './drafts.ts';
import { parseRequest, placeInRequest, readRequest } from './read-request.ts';
import type { Reading } from './read-value.ts';
import { referTo } from './request-text.ts';
import { printValueText } from './value-text.ts';

const ORIGINALS_KEPT = 50;

type Edited = Request<'checkCallDraft'>;

/** The call itself among those of its operation, which may first have configured the provider. */
interface Sent {
  readonly method: Method;
  /** The last call before it. */
  readonly after: number;
  original?: Original;
}

interface Sending {
  readonly draft: Draft;
  readonly destination: Destination;
  readonly setup: Configuring;
  readonly requests: readonly Message[];
}

function answerProblems({ responses, failure }: DecodedCall): Diagnostic[] {
  const diagnostics = responses.flatMap((response) => {
    const argument = fieldIn(fieldIn(response, 'error', 'message')?.message, 'functionArgument', 'integer');
    const path = argument && [indexStep(Number(argument.integer))];
    return diagnosticsIn(response).map((diagnostic) => (path ? { ...diagnostic, path } : diagnostic));
  });
  return failure
    ? [errorDiagnostic(`The call failed: ${failure.code}`, failure.message), ...diagnostics]
    : diagnostics;
}

/** Edits and sends one call at a time, and remembers which calls of the live log it sent. */
export class Composer {
  readonly #log: CallLog;
  /** By operation. */
  readonly #sent = new Map<number, Sent>();
  #current: { readonly id: number; readonly draft: Draft } | undefined;
  #sending: AbortController | undefined;

  constructor(log: CallLog) {
    this.#log = log;
  }

  readonly isByHand = ({ id, method, operation }: CallSummary): boolean => {
    const sent = this.#sent.get(operation.id);
    return sent?.method === method && id > sent.after;
  };

  originalOf(id: number): Original | undefined {
    const call = this.#log.summary(id);
    return call && this.isByHand(call) ? this.#sent.get(call.operation.id)?.original : undefined;
  }

  open(draft: Draft): CallDraft {
    this.#current = { id: (this.#current?.id ?? 0) + 1, draft };
    return {
      ...draft.view,
      id: this.#current.id,
      setups: draft.setups.map(({ id, label }) => ({ id, label })),
    };
  }

  check(edited: Edited): DraftCheck {
    const { problems, secrets } = this.#read(edited, this.#draft(edited.draft).destination);
    return { problems, secrets };
  }

  fill({ draft: id, text, body }: Request<'fillCallDraft'>): CallAnswers['fillCallDraft'] {
    const { view, secrets, workspace } = this.#draft(id);
    const block = view.form ?? fail('This call has no configuration');
    const { value, diagnostics: problems } = decodeDraft(body, block, constantScope(workspace.options));
    if (hasErrors(problems) || !isMapping(value)) return { problems };
    const parsed = parseRequest(text);
    const { range } = parsed.body.attributes.find(({ name }) => name === 'config') ?? {};
    if (!range && parsed.diagnostics.length > 0)
      fail("Mend the request's text first", 'It has a syntax error.');
    const place = { block, goesByName: factsOf(view.method).about === 'provider' };
    const set = objectValue([...value.entries].filter(([, item]) => !isNull(item)));
    const config = `config = ${printValueText(concealValue(set, place, this.#log.secrets, 'mark'), {
      secret: (secret) => referTo(secrets, valueField(secret)),
      type: impliedType(block),
      indent: '',
    })}`;
    const filled = range
      ? text.slice(0, range.start.offset) + config + text.slice(range.end.offset)
      : `${text}\n${config}\n`;
    return { text: filled, problems: [] };
  }

  async send({
    setup: setupId,
    isConfirmed,
    ...edited
  }: Request<'sendCallDraft'>): Promise<CallAnswers['sendCallDraft']> {
    const draft = this.#draft(edited.draft);
    const { workspace, view } = draft;
    const title = methodTitle(view.method);
    const setup =
      draft.setups.find(({ id }) => id === setupId) ?? fail('Choose how the process is configured');
    if (changesRemote(view.method) && !isConfirmed)
      fail(`${title} needs your consent`, 'It may change remote objects, and state will not record that.');
    if (this.#sending) fail('A call is still being sent', 'Wait for its answer, or stop it.');
    const own = (this.#sending = new AbortController());
    try {
      // A rebuild may have changed the schema.
      const destination = destinationOf(providerNamed(await workspace.providers(), draft.destination.name));
      draft.destination = destination;
      const { request, problems } = this.#read(edited, destination);
      if (problems.length > 0) return { problems };
      const sending = { draft, destination, setup, requests: [request, ...draft.further] };
      const deliver = (signal: AbortSignal): Promise<CallAnswers['sendCallDraft']> =>
        duringOperation(
          'resend',
          (operation) => this.#deliver(sending, operation, AbortSignal.any([own.signal, signal])),
          title,
        );
      // What changes objects runs alone, and leaves the last plan stale.
      const answer = await (changesRemote(view.method)
        ? workspace.operate((signal) => deliver(signal).finally(() => workspace.noteChange()))
        : deliver(workspace.closing));
      return { ...answer, problems: placeInRequest(edited.text, answer.problems) };
    } finally {
      this.#sending = undefined;
    }
  }

  cancel(): void {
    this.#sending?.abort();
  }

  #draft(id: number): Draft {
    const { draft, id: currentId } = this.#current ?? {};
    return draft && id === currentId && !draft.workspace.closing.aborted
      ? draft
      : fail('This request is no longer open');
  }

  #read({ draft: id, text }: Edited, destination: Destination): DraftCheck & { request: Message } {
    const { view, workspace, secrets, hasPlaceholders } = this.#draft(id);
    const { method } = view;
    const goesByName = factsOf(method).about === 'provider';
    const reading: Reading = {
      secrets,
      refusesSecrets: hasPlaceholders && changesRemote(method),
      base: workspace.options,
      goesByName,
      problems: [],
      spelledSecrets: [],
    };
    const request = readRequest(text, { method, ...destination }, reading);
    const { problems, spelledSecrets } = reading;
    try {
      if (problems.length === 0)
        encodeCall({ method, requests: [request] }, destination.protocol, destination.schema);
    } catch (error) {
      problems.push(...diagnosticsOf(error));
    }
    return { request, problems, secrets: spelledSecrets };
  }

  async #deliver(
    sending: Sending,
    operation: Operation,
    signal: AbortSignal,
  ): Promise<CallAnswers['sendCallDraft']> {
    const { draft, destination, setup, requests } = sending;
    const { method, address, typeName } = draft.view;
    const log = this.#log;
    for (const [, field] of requests.flatMap((request) => leavesOf(request)))
      if (field.kind === 'value') log.secrets.note(field.value);
    const connection = await connect(draft.workspace, destination, setup, signal);
    try {
      const { provider } = connection;
      for (const call of [setup.request, this.#storeSetup(sending)])
        if (call) await prepare(provider, call, log, signal);
      if (signal.aborted) fail('Cancelled', 'Nothing was sent.');
      this.#remember(operation, { method, after: log.summaries().at(-1)?.id ?? 0, original: draft.original });
      const sent = await stoppably(provider, signal, (abandon) =>
        sendCall(
          wireOf(provider),
          provider.schema,
          { method, requests },
          {
            signal: abandon,
            address: typeNameIn(requests[0]) === typeName ? address : undefined,
          },
        ),
      );
      return {
        id: log.summaries().findLast((call) => call.operation.id === operation.id && this.isByHand(call))?.id,
        problems: answerProblems(log.mask(decodeCall(sent, provider.schema), provider.schema)),
      };
    } finally {
      await connection.close();
    }
  }

  /** A new process knows no state store until it is sent its configuration again. */
  #storeSetup({ draft: { view }, destination, requests }: Sending): DecodedCall | undefined {
    if (factsOf(view.method).about !== 'stateStore' || /^(?:validate|configure)/.test(view.method))
      return undefined;
    const wanted = typeNameIn(requests[0]);
    return latestSound(
      this.#log,
      ({ method, provider, typeName }) =>
        method === 'configureStateStore' && provider === destination.provider && typeName === wanted,
    );
  }

  #remember({ id }: Operation, sent: Sent): void {
    this.#sent.set(id, sent);
    const stale = [...this.#sent.values()].at(-1 - ORIGINALS_KEPT);
    if (stale) stale.original = undefined;
  }
}
