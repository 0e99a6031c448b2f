import os from 'node:os';
import path from 'node:path';
import { identifyBinary } from '../../catalog/binary.ts';
import { listProviders } from '../../catalog/inventory.ts';
import { PLATFORM } from '../../catalog/layouts.ts';
import { executableOf } from '../../catalog/packages.ts';
import { changesRemote } from '../../common/calls/methods.ts';
import type { Answer } from '../../common/contract/contract.ts';
import type { OpenedRecording, ReplayBinary, ReplayChoice } from '../../common/contract/recordings.ts';
import type { Request } from '../../common/contract/requests.ts';
import type { ReplayReport } from '../../common/recordings/report.ts';
import { fail } from '../../common/values/diagnostics.ts';
import type { CallLog } from '../calls/call-log.ts';
import { openRecording } from '../recordings/open.ts';
import type { Recording } from '../recordings/recording.ts';
import { replay, replayableCalls } from '../recordings/replay.ts';
import { saveRecording } from '../recordings/save.ts';
import { callSources } from './calls/sources.ts';
import type { Session } from './session.ts';
import { mayRun } from './trust.ts';

const offer = (file: string, type: string, version: string | undefined): ReplayBinary => ({
  path: file,
  name: `${type} ${version ?? '(no version)'}`,
});

/** Saving, opening and replaying for one window, with or without a workspace. */
export class Recordings {
  readonly #session: Session;
  readonly #opened = new WeakMap<CallLog, Recording & { readonly folder: string }>();
  readonly #offered = new Set<string>();
  #replaying: { readonly controller: AbortController; readonly done: Promise<unknown> } | undefined;

  constructor(session: Session) {
    this.#session = session;
    session.beforeClosing(async () => {
      this.cancelReplay();
      await this.#replaying?.done;
    });
  }

  async open(file: string): Promise<OpenedRecording> {
    const recording = await openRecording(file);
    this.#opened.set(recording.log, { ...recording, folder: path.dirname(path.resolve(file)) });
    return {
      id: callSources(this.#session).add(recording.log, recording.maskedCalls === undefined),
      title: path.basename(file),
    };
  }

  hasSecrets(source: string | undefined): boolean {
    return this.#recordingOf(source).maskedCalls === undefined;
  }

  async save({ source, withSecrets }: Request<'saveRecording'>): Promise<Answer<'saveRecording'>> {
    const recording = this.#recordingOf(source);
    if (recording.log.summaries().length === 0) fail('There are no calls to save');
    const file = await this.#session.desktop.choosePath({
      kind: 'save',
      title: withSecrets ? 'Save the recording, with its secrets' : 'Save the recording',
      suggestion: `calls${withSecrets ? '-with-secrets' : ''}.pwbcalls`,
    });
    if (file === undefined) return undefined;
    return { name: path.basename(file), calls: await saveRecording(recording, file, withSecrets) };
  }

  async choices(source: string | undefined): Promise<ReplayChoice[]> {
    const { options, settings, workspaceIfOpen: workspace } = this.#session;
    const { packages } = await listProviders(workspace?.options ?? options);
    const runnable = packages.filter(
      (found) =>
        found.platform === PLATFORM && (!workspace || mayRun(found, workspace.folder, settings.current)),
    );
    for (const found of runnable) this.#offered.add(found.path);
    return Array.from(replayableCalls(this.#recordingOf(source)), ([provider, calls]) => ({
      provider,
      calls: calls.length,
      changes: calls.filter(({ method }) => changesRemote(method)).length,
      binaries: runnable
        .filter(({ type }) => type === provider.split('/').at(-1))
        .map(({ path: file, type, version }) => offer(file, type, version)),
    }));
  }

  async pickBinary(): Promise<ReplayBinary | undefined> {
    const file = await this.#session.desktop.choosePath({ kind: 'file', title: 'Choose a provider binary' });
    if (file === undefined) return undefined;
    const { address, version } = await identifyBinary(file);
    await this.#session.permits.allow(file);
    this.#offered.add(file);
    return offer(file, address.type, version);
  }

  replay(request: Request<'replay'>): Promise<ReplayReport> {
    if (this.#replaying) fail('A replay is running', 'Wait for it to end, or stop it.');
    const controller = new AbortController();
    const report = this.#replay(request, controller.signal).finally(() => (this.#replaying = undefined));
    this.#replaying = { controller, done: report.catch(() => undefined) };
    return report;
  }

  cancelReplay(): void {
    this.#replaying?.controller.abort();
  }

  async #replay(
    { source, provider, binary: file, sendsChanges }: Request<'replay'>,
    signal: AbortSignal,
  ): Promise<ReplayReport> {
    if (!this.#offered.has(file)) fail(`${file} was not offered`, 'Choose the binary again.');
    const { options, profiles, calls, permits, workspaceIfOpen: workspace } = this.#session;
    const recording = this.#recordingOf(source);
    const binary = await identifyBinary(await executableOf(file, options.env));
    const run = (stop: AbortSignal): Promise<ReplayReport> =>
      replay(recording, {
        binary,
        provider,
        sendsChanges,
        folder: workspace?.folder ?? recording.folder ?? os.tmpdir(),
        env: options.env,
        profiles,
        calls,
        permitOf: (started) => permits.permitOf(started, workspace?.options),
        signal: stop,
        onProgress: (done, total) => options.emit({ kind: 'replay-progress', done, total }),
      });
    if (!sendsChanges || !workspace) return run(signal);
    // What changes objects runs alone, and leaves the last plan stale.
    return workspace.operate((own) =>
      run(AbortSignal.any([signal, own])).finally(() => workspace.noteChange()),
    );
  }

  #recordingOf(source: string | undefined): Recording & { readonly folder?: string } {
    const log = callSources(this.#session).get(source);
    return this.#opened.get(log) ?? { log };
  }
}
