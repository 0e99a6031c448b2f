import type { ImportActivity } from '../../common/contract/imports.ts';
import { fail } from '../../common/values/diagnostics.ts';
import { duringOperation } from '../calls/operations.ts';
import type { OpenWorkspace } from './open-workspace.ts';

/** Work on no row in particular that ends this soon is not worth telling of. */
const UNNOTICED_MILLISECONDS = 250;

type Work<Result> = (signal: AbortSignal) => Promise<Result>;

/** The checks that share one of the workspace's operations. */
interface Checks {
  readonly signal: AbortSignal;
  readonly running: Set<Promise<unknown>>;
  rows: number;
}

/** Runs all that calls a provider for an import as the workspace's one operation, which excludes plans and applies. */
export class ImportWork {
  readonly #workspace: OpenWorkspace;
  readonly #tell: (activity: ImportActivity | undefined) => void;
  #checks: Checks | undefined;
  #checked: Promise<unknown> | undefined;
  #isWriting = false;

  constructor(workspace: OpenWorkspace, tell: (activity: ImportActivity | undefined) => void) {
    this.#workspace = workspace;
    this.#tell = tell;
  }

  /** It joins the checks that are running. `rows` is how many it is about. */
  async checking(rows: number, work: Work<void>): Promise<void> {
    if (this.#checks) return this.#join(this.#checks, rows, work);
    let own: Promise<void> | undefined;
    this.#checked = this.#workspace.operate(async (signal) => {
      const checks: Checks = { signal, running: new Set(), rows: 0 };
      this.#checks = checks;
      const slow = setTimeout(
        () => this.#tell({ kind: 'checking', total: checks.rows }),
        UNNOTICED_MILLISECONDS,
      );
      own = this.#join(checks, rows, work);
      while (checks.running.size > 0) await Promise.allSettled(checks.running);
      clearTimeout(slow);
      this.#checks = undefined;
      this.#tell(undefined);
    });
    await this.#checked;
    return own;
  }

  /** It waits for running checks. */
  async writing<Result>(work: Work<Result>): Promise<Result> {
    await this.#checked;
    return this.#workspace.operate(async (signal) => {
      this.#isWriting = true;
      this.#tell({ kind: 'writing', total: 0 });
      try {
        return await duringOperation('import', () => work(signal));
      } finally {
        this.#isWriting = false;
        this.#tell(undefined);
      }
    });
  }

  checkNotWriting(): void {
    if (this.#isWriting) fail('The import is being written', 'Wait for it to end.');
  }

  #join(checks: Checks, rows: number, work: Work<void>): Promise<void> {
    checks.rows += rows;
    if (rows > 0) this.#tell({ kind: 'checking', total: checks.rows });
    const running: Promise<void> = duringOperation('import', async () => work(checks.signal)).finally(() =>
      checks.running.delete(running),
    );
    checks.running.add(running);
    return running;
  }
}
