// Where a call that is sent by hand goes: always a process or connection of its own, so that it disturbs no run.
import type { ProviderBinary } from '../../../catalog/binary.ts';
import type { CallSchema, DecodedCall } from '../../../common/calls/call.ts';
import { diagnosticsIn } from '../../../common/calls/message.ts';
import { methodTitle } from '../../../common/calls/methods.ts';
import type { Setup } from '../../../common/contract/call-views.ts';
import { profileName } from '../../../common/launch/profile.ts';
import { DiagnosticError, errorDiagnostic, fail, hasErrors } from '../../../common/values/diagnostics.ts';
import { decodeCall } from '../../../plugin/codec/decode.ts';
import type { Protocol } from '../../../plugin/protocols.ts';
import type { Provider } from '../../../plugin/provider.ts';
import { sendCall, wireOf } from '../../../plugin/send.ts';
import { onAbort } from '../../../plugin/waiting.ts';
import { unlessAborted } from '../../abortable.ts';
import type { CallLog } from '../../calls/call-log.ts';
import type { ProjectProvider } from '../../project.ts';
import type { OpenWorkspace } from '../open-workspace.ts';

/** How long a provider may take to answer after it was told to stop. */
const STOP_WAIT_MS = 5000;

export interface Destination {
  /** The provider's local name in the workspace. */
  readonly name: string;
  /** As the log names it. */
  readonly provider: string;
  readonly binary: ProviderBinary;
  readonly schema: CallSchema;
  readonly protocol: Protocol;
}

/** By the workspace's provider block of that name, by sending this request, or not at all. */
export interface Configuring extends Setup {
  readonly block?: string;
  readonly request?: DecodedCall;
}

export const UNCONFIGURED: Configuring = { id: 'none', label: 'Not configured' };

export function destinationOf({
  name,
  address,
  binary,
  schema,
  protocol,
  problems,
  blocked,
}: ProjectProvider): Destination {
  if (binary && schema && protocol) return { name, provider: profileName(address), binary, schema, protocol };
  if (blocked) fail(`${name} is not started`, 'It comes from this folder, which you have not trusted.');
  throw new DiagnosticError([errorDiagnostic(`${name} cannot be started`), ...problems]);
}

/** The workspace's provider of that name. A path from a log never starts anything, since a recording may name any. */
export function destinationFor(
  providers: readonly ProjectProvider[],
  provider: string,
  path?: string,
): Destination {
  const namesakes = providers.filter(({ address }) => profileName(address) === provider);
  return destinationOf(
    namesakes.find(({ binary }) => binary?.path === path) ??
      namesakes[0] ??
      fail(
        `This workspace does not use ${provider}`,
        'Add the provider to it, and the call can be sent again.',
      ),
  );
}

export function describeDestination({ provider, binary }: Destination): string {
  if (binary.origin === 'attached') return `the attached ${provider}`;
  return `a new process of ${provider}${binary.version ? ` ${binary.version}` : ''}`;
}

/** The default configuration first. */
export async function workspaceSetups(workspace: OpenWorkspace, name: string): Promise<Configuring[]> {
  const configuration = await workspace.configuration();
  const aliased = [...configuration.root.providers.keys()].filter((key) => key.startsWith(`${name}.`));
  return [name, ...aliased].map((block) => ({
    id: `workspace ${block}`,
    label: `Configured as ${block} is in this workspace`,
    block,
  }));
}

export interface Connection {
  readonly provider: Provider;
  close(): Promise<void>;
}

export async function connect(
  { project }: OpenWorkspace,
  { binary }: Destination,
  { block }: Configuring,
  signal: AbortSignal,
): Promise<Connection> {
  if (block === undefined) {
    const starting = project.pool.load(binary).then((loaded) => loaded.start());
    const provider = await unlessAborted(starting, signal).catch((error: unknown) => {
      starting.then((late) => late.close()).catch(() => undefined);
      throw error;
    });
    return { provider, close: () => provider.close() };
  }
  const access = await project.access({ signal });
  try {
    return { provider: await access.provider(block), close: () => access.close() };
  } catch (error) {
    await access.close();
    throw error;
  }
}

/** Sends a call that another depends on, and rejects unless it went well. */
export async function prepare(
  provider: Provider,
  call: DecodedCall,
  log: CallLog,
  signal: AbortSignal,
): Promise<void> {
  const sent = await sendCall(wireOf(provider), provider.schema, call, { signal });
  const { responses, failure } = log.mask(decodeCall(sent, provider.schema), provider.schema);
  const diagnostics = responses.flatMap(diagnosticsIn);
  if (!failure && !hasErrors(diagnostics)) return;
  const summary = `Nothing was sent, because ${methodTitle(call.method)} failed before it`;
  throw new DiagnosticError([errorDiagnostic(summary, failure?.message), ...diagnostics]);
}

/** Abandoning a call would lose its answer, so the provider is first told to stop, and given time to answer. */
export async function stoppably<Result>(
  provider: Provider,
  signal: AbortSignal,
  send: (abandon: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const abandoning = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  const stopListening = onAbort(signal, () => {
    void provider.stop();
    timer = setTimeout(() => abandoning.abort(), STOP_WAIT_MS);
  });
  try {
    return await send(abandoning.signal);
  } finally {
    stopListening();
    clearTimeout(timer);
  }
}
