import { buildOf } from '../../../catalog/schema-key.ts';
import type { RebuildView } from '../../../common/contract/attachments.ts';
import { profileName } from '../../../common/launch/profile.ts';
import { type Diagnostic, diagnosticsOf } from '../../../common/values/diagnostics.ts';
import type { IndexedSchema } from '../../../plugin/schema-tables.ts';
import type { ProjectProvider } from '../../root-providers.ts';
import { compareInThread } from '../../upgrades/compare-binaries.ts';
import type { OpenWorkspace } from '../open-workspace.ts';

/** A file that has not changed for this long is taken to be complete. If it is not, its next change is seen too. */
const QUIET_MS = 700;

/** The last build of a provider that answered. */
interface Known {
  readonly provider: ProjectProvider;
  readonly path: string;
  readonly build: string;
  readonly schema: IndexedSchema;
  /** What is on disk instead, and how far it has been dealt with. */
  next?: { readonly build: string; readonly seenAt: number; status?: RebuildView['status'] };
}

function knownOf(provider: ProjectProvider | undefined): Known | undefined {
  if (!provider?.binary || !provider.loaded) return undefined;
  return {
    provider,
    path: provider.binary.path,
    build: provider.loaded.build,
    schema: provider.loaded.schema,
  };
}

const isAttached = ({ provider }: Known): boolean => provider.binary?.attached !== undefined;

/** Restarts a workspace's providers when their binaries change, and tells how their schemas did. */
export class Rebuilds {
  readonly #workspace: OpenWorkspace;
  readonly #report: (rebuild: RebuildView) => void;
  readonly #known = new Map<string, Known>();
  readonly #inHand = new Set<string>();

  constructor(workspace: OpenWorkspace, report: (rebuild: RebuildView) => void) {
    this.#workspace = workspace;
    this.#report = report;
  }

  /** Called often. Asking each file, unlike a watch, also follows links and folders that are made anew. */
  look(): void {
    const latest = this.#workspace.checker.reported;
    for (const name of this.#known.keys())
      if (!latest.some((provider) => provider.name === name)) this.#known.delete(name);
    for (const provider of latest.filter(({ name }) => !this.#inHand.has(name))) {
      this.#inHand.add(provider.name);
      // What fails here, the checker reports.
      void this.#lookAt(provider.name, knownOf(provider))
        .catch(() => undefined)
        .finally(() => this.#inHand.delete(provider.name));
    }
  }

  async #lookAt(name: string, current: Known | undefined): Promise<void> {
    const known = this.#known.get(name);
    if (known && isAttached(known) && current && isAttached(current))
      return current.build === known.build ? undefined : this.#compare('reattached', known, current);
    const onDisk = known && !isAttached(known) ? (await buildOf(known.path)).stamp : undefined;
    // Between its removal and its return, the search may settle on another binary.
    const isRemoved = known !== undefined && onDisk === known.path;
    if (current && current.path !== known?.path && (!isRemoved || isAttached(current)))
      return void this.#known.set(name, current);
    if (!known || onDisk === undefined || onDisk === known.build || isRemoved) return undefined;
    if (known.next?.build !== onDisk) known.next = { build: onDisk, seenAt: Date.now() };
    const { next } = known;
    if (Date.now() - next.seenAt < QUIET_MS || next.status === 'failed') return undefined;
    if (!this.#workspace.isBusy) return this.#restart(known, next);
    if (next.status !== 'waiting') this.#tell(known, (next.status = 'waiting'));
    return undefined;
  }

  async #restart(known: Known, next: NonNullable<Known['next']>): Promise<void> {
    const workspace = this.#workspace;
    const { name, address } = known.provider;
    workspace.noteChange();
    // A call that is under way, of a try-out perhaps, is left to finish.
    await workspace.project.pool.processes.stop(
      (process) =>
        process.name === profileName(address) && !!process.provider && process.tap.idleFor(Infinity) > 0,
    );
    const provider = (await workspace.providers()).find((each) => each.name === name);
    const current = knownOf(provider);
    workspace.check();
    if (current) return this.#compare('restarted', known, current);
    const problems = provider?.problems ?? [];
    // The linker still has it open, and may close it without another change.
    if (problems.some(({ detail }) => detail.includes('ETXTBSY'))) return void (known.next = undefined);
    if ((await buildOf(known.path)).stamp === next.build)
      this.#tell(known, (next.status = 'failed'), { problems });
    return undefined;
  }

  async #compare(status: RebuildView['status'], before: Known, now: Known): Promise<void> {
    this.#known.set(now.provider.name, now);
    const outcome = await compareInThread(before.schema, now.schema, this.#workspace.closing).then(
      (changes) => ({ changes }),
      (error: unknown) => ({ problems: diagnosticsOf(error) }),
    );
    this.#tell(now, status, outcome);
  }

  #tell(
    { provider }: Known,
    status: RebuildView['status'],
    more: { changes?: string; problems?: readonly Diagnostic[] } = {},
  ): void {
    this.#report({ name: provider.name, time: Date.now(), status, problems: [], ...more });
  }
}
