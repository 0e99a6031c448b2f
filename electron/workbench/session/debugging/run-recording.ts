import { reattachCommand } from '../../../common/attach/reattach.ts';
import type { RunRecordingView } from '../../../common/contract/attachments.ts';
import { createQueue } from '../../../workspace/queue.ts';
import type { CallLog } from '../../calls/call-log.ts';
import type { RunRecorder } from '../../debugging/run-recorder.ts';
import type { OpenWorkspace } from '../open-workspace.ts';

const REPORT_MS = 100;

/** A workspace's recording of CLI runs, which ends with it. */
export class RunRecording {
  readonly #workspace: OpenWorkspace;
  readonly #calls: CallLog;
  readonly #report: (view: RunRecordingView | undefined) => void;
  readonly #inTurn = createQueue();
  #recorder: RunRecorder | undefined;
  #count = 0;
  #timer: NodeJS.Timeout | undefined;

  constructor(
    workspace: OpenWorkspace,
    calls: CallLog,
    report: (view: RunRecordingView | undefined) => void,
  ) {
    [this.#workspace, this.#calls, this.#report] = [workspace, calls, report];
    workspace.beforeClosing(() => this.stop());
  }

  get view(): RunRecordingView | undefined {
    if (!this.#recorder) return undefined;
    const { variable, providers, isConnected, problems } = this.#recorder;
    return { command: reattachCommand(variable), providers, isConnected, calls: this.#count, problems };
  }

  start(providers: readonly string[]): Promise<void> {
    return this.#inTurn(async () => {
      const { options, closing } = this.#workspace;
      const { RunRecorder } = await import('../../debugging/run-recorder.ts');
      if (this.#recorder || closing.aborted) return;
      this.#count = 0;
      this.#recorder = await RunRecorder.start({
        ...options,
        calls: this.#calls,
        providers,
        signal: closing,
        onChange: () => this.#reportSoon(),
        onCall: () => {
          this.#count++;
          this.#reportSoon();
        },
      });
      this.#report(this.view);
    });
  }

  stop(): Promise<void> {
    return this.#inTurn(async () => {
      await this.#recorder?.close();
      this.#recorder = undefined;
      this.#report(undefined);
    });
  }

  #reportSoon(): void {
    if (this.#timer) return;
    this.#timer = setTimeout(() => {
      this.#timer = undefined;
      this.#report(this.view);
    }, REPORT_MS);
  }
}
