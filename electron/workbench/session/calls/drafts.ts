// A call while it is being edited. Its secrets stay here, and its text refers to them.
import type { CallSummary, DecodedCall } from '../../../common/calls/call.ts';
import type { Field, Message } from '../../../common/calls/message.ts';
import { factsOf, type Method, methodTitle } from '../../../common/calls/methods.ts';
import type { CallDraft } from '../../../common/contract/call-views.ts';
import type { Request } from '../../../common/contract/requests.ts';
import { fail } from '../../../common/values/diagnostics.ts';
import { decodeCall } from '../../../plugin/codec/decode.ts';
import { slotOf } from '../../../plugin/codec/slots.ts';
import { hasMethod } from '../../../plugin/protocols.ts';
import type { CallLog } from '../../calls/call-log.ts';
import type { OpenWorkspace } from '../open-workspace.ts';
import { providerNamed } from '../schemas.ts';
import {
  type Configuring,
  describeDestination,
  type Destination,
  destinationFor,
  destinationOf,
  UNCONFIGURED,
  workspaceSetups,
} from './destination.ts';
import { bothWays, type Original } from './detail.ts';
import { namesFor } from './read-request.ts';
import { requestText, skeletonText } from './request-text.ts';
import type { Source } from './sources.ts';

export interface Draft {
  readonly view: Omit<CallDraft, 'id' | 'setups'>;
  readonly workspace: OpenWorkspace;
  /** As it was last seen. */
  destination: Destination;
  readonly setups: readonly Configuring[];
  readonly secrets: Field[];
  readonly original?: Original;
  /** It comes from a recording that was saved without its secrets. */
  readonly hasPlaceholders?: boolean;
  /** The chunks of an upload after the first, which go as they were. */
  readonly further: readonly Message[];
}

const worksUnconfigured = (method: Method): boolean =>
  /^validate|^callFunction$|^configureProvider$/.test(method) || factsOf(method).about === undefined;

/** The latest call of the log that passes the test and went well. */
export function latestSound(log: CallLog, test: (call: CallSummary) => boolean): DecodedCall | undefined {
  const found = log
    .summaries()
    .findLast((call) => call.status === 'answered' && call.errors === 0 && test(call));
  return found && log.decoded(found.id);
}

/** What a draft is made in. */
export interface Bench {
  readonly workspace: OpenWorkspace;
  readonly live: CallLog;
  readonly isByHand: (call: CallSummary) => boolean;
}

async function usualSetups(
  { workspace, live, isByHand }: Bench,
  to: Destination,
  method: Method,
): Promise<Configuring[]> {
  if (method === 'configureProvider') return [UNCONFIGURED];
  const request = latestSound(
    live,
    (call) => call.method === 'configureProvider' && call.provider === to.provider && isByHand(call),
  );
  return [
    ...(await workspaceSetups(workspace, to.name)),
    ...(request
      ? [{ id: 'by hand', label: 'Configured by the last ConfigureProvider sent by hand', request }]
      : []),
    UNCONFIGURED,
  ];
}

export async function draftFromNothing(
  bench: Bench,
  { provider, method, typeName }: Request<'draftCall'>,
): Promise<Draft> {
  const { workspace } = bench;
  const destination = destinationOf(providerNamed(await workspace.providers(), provider));
  const { schema, protocol } = destination;
  const { about = 'provider' } = factsOf(method);
  if (!hasMethod(protocol, method)) fail(`Protocol ${protocol} has no ${methodTitle(method)}`);
  if (about !== 'provider' && !namesFor({ method, schema }).includes(typeName ?? ''))
    fail(`${provider} has no ${JSON.stringify(typeName ?? '')} for ${methodTitle(method)}`);
  const setups = await usualSetups(bench, destination, method);
  const text = skeletonText({ method, protocol, schema }, typeName);
  const view = {
    method,
    typeName,
    destination: describeDestination(destination),
    text,
    setup: worksUnconfigured(method) ? UNCONFIGURED.id : setups[0]?.id,
    notes: [],
    form: /^config\b/m.test(text) ? slotOf(method, typeName, ['config'], schema)?.block : undefined,
  };
  return { view, workspace, destination, setups, secrets: [], further: [] };
}

/** The ConfigureProvider that the call's process had been sent before it. */
function configuredBy(log: CallLog, { id, process }: CallSummary): DecodedCall | undefined {
  const { configureCall, schema } = log.process(process) ?? {};
  if (configureCall && configureCall.id < id) return decodeCall(configureCall, schema);
  return latestSound(
    log,
    (call) => call.method === 'configureProvider' && call.process === process && call.id < id,
  );
}

export async function draftFromCall(bench: Bench, { log, hasSecrets }: Source, id: number): Promise<Draft> {
  const { workspace, live } = bench;
  const summary = log.summary(id) ?? fail('This call is no longer kept');
  const { method, typeName, address, provider, process } = summary;
  const isLive = log === live;
  const original = { ...bothWays(log, id), id: isLive ? id : undefined };
  const [[shown], [real, ...further]] = [original.shown.requests, original.real.requests];
  if (!shown || !real) fail('This request was not kept', original.shown.notes.join(' '));
  const path = log.process(process)?.info().path;
  const request = method === 'configureProvider' ? undefined : configuredBy(log, summary);
  const destination = destinationFor(await workspace.providers(), provider, path);
  const { schema, protocol, binary } = destination;
  if (!hasMethod(protocol, method)) fail(`Protocol ${protocol} has no ${methodTitle(method)}`);

  const setups = [
    ...(request ? [{ id: 'original', label: 'Configured as the original was', request }] : []),
    ...(await usualSetups(bench, destination, method)),
  ];
  // A file's settings could lead the user's credentials anywhere, and the workspace's may be another account's.
  const assumed = isLive
    ? request
      ? 'original'
      : UNCONFIGURED.id
    : worksUnconfigured(method)
      ? UNCONFIGURED.id
      : undefined;
  const secrets: Field[] = [];
  const text = requestText(
    { method, protocol, schema: log.process(process)?.schema ?? schema },
    shown,
    real,
    secrets,
  );
  const hasPlaceholders = !hasSecrets && secrets.length > 0;
  const notes = [
    isLive && path !== undefined && path !== binary.path && `The original went to another binary: ${path}`,
    hasPlaceholders &&
      'The recording has placeholders for its secrets. Overwrite each secret[…] to send real ones.',
    further.length > 0 && `This is the first of ${further.length + 1} chunks. The others go as they were.`,
  ].filter((note) => note !== false);
  const view = {
    method,
    typeName,
    address,
    destination: describeDestination(destination),
    text,
    setup: assumed,
    notes,
  };
  return { view, workspace, destination, setups, secrets, original, hasPlaceholders, further };
}
