import pLimit from 'p-limit';
import type { Downloader, OpenDownloader } from '../../catalog/install/downloader.ts';
import type { Obtained, Wish } from '../../catalog/install/obtain.ts';
import { isLinked, linkInto, storedFolder } from '../../catalog/install/store.ts';
import { writeLockEntry } from '../../catalog/lock-file.ts';
import { formatProviderAddress } from '../../common/addresses/provider.ts';
import type { InstallItem } from '../../common/contract/install-items.ts';
import {
  type Diagnostic,
  diagnosticsOf,
  messageOf,
  warningDiagnostic,
} from '../../common/values/diagnostics.ts';
import { createQueue } from '../../workspace/queue.ts';
import { forgetChoice } from '../provider-decisions.ts';
import { type Surveyed, type SurveyOptions, surveyProviders } from '../provider-survey.ts';
import { type InstallRequest, type Target, targetsOf, wishFor } from './targets.ts';

const PARALLEL_DOWNLOADS = 4;

export interface InstallOptions {
  readonly env: NodeJS.ProcessEnv;
  readonly signal: AbortSignal;
  readonly openDownloader: OpenDownloader;
  /** Absent where no workspace is open. */
  readonly workspace?: SurveyOptions;
  /** Is asked once, about all that may be fetched. Declining cancels the whole install. */
  readonly confirm?: (addresses: readonly string[]) => Promise<boolean>;
  readonly onProgress?: (items: readonly InstallItem[]) => void;
  /** Runs each change to the workspace's files, one at a time. It may refuse by rejecting. */
  readonly changing?: <Result>(change: () => Promise<Result>) => Promise<Result>;
}

/** Says where something else than the installed package will be used. */
function rivalsOf(
  { address, version }: Obtained,
  { resolution }: Surveyed,
  workspace: SurveyOptions,
): Diagnostic[] {
  const name = formatProviderAddress(address);
  const { selection, sightings } = resolution;
  if (selection?.sighting.place.origin === 'dev-override')
    return [
      warningDiagnostic(
        `${name} is overridden`,
        `dev_overrides runs ${selection.sighting.path} in its place.`,
      ),
    ];
  if (workspace.pluginDirs?.length) {
    const detail = `${name} is installed where the usual search finds it, and --plugin-dir replaces that search.`;
    return [warningDiagnostic('--plugin-dir hides installed providers', detail)];
  }
  const mirrored = sightings.filter(
    ({ place, owner, type }) =>
      place.origin === 'implicit-mirror' &&
      !place.turnedOff &&
      owner &&
      formatProviderAddress({ ...owner, type }) === name,
  );
  const [other] = mirrored;
  if (!other || mirrored.some((each) => each.version === version)) return [];
  const detail = `They take ${name} only from ${other.place.folder} while that holds any version of it.`;
  return [warningDiagnostic(`The CLIs' init will not find ${version}`, detail)];
}

/** Makes the workspace use a stored package, in a way that the CLIs follow too. Returns warnings. */
async function adopt(
  obtained: Obtained,
  needed: Surveyed,
  workspace: SurveyOptions,
  env: NodeJS.ProcessEnv,
): Promise<Diagnostic[]> {
  const warnings = rivalsOf(obtained, needed, workspace);
  const { selection } = needed.resolution;
  await writeLockEntry(workspace, { ...obtained, constraints: needed.view.constraints });
  // A chosen binary would come first. One that the constraints rule out has left no selection.
  if (!selection || selection.sighting.place.origin === 'remembered')
    await forgetChoice(needed.view.names[0] ?? needed.view.address, workspace).catch(() => undefined);
  await linkInto(workspace.folder, obtained, env).catch((error: unknown) => {
    const detail = `${messageOf(error)} The CLIs need an init before they use ${storedFolder(obtained, env)}.`;
    warnings.push(warningDiagnostic('The provider was not linked into the workspace', detail));
  });
  return warnings;
}

/** Whether the workspace already runs this package, locked and linked. */
async function isAdopted(
  obtained: Obtained,
  { view }: Surveyed,
  { folder, env = process.env }: SurveyOptions,
): Promise<boolean> {
  const { verdict, selected } = view;
  const runsIt =
    verdict === 'verified' && selected?.origin === 'installed' && selected.version === obtained.version;
  return runsIt && !obtained.isNew && isLinked(folder, obtained, env);
}

function mayFetch(target: Target, request: InstallRequest): boolean {
  try {
    return wishFor(target, request) !== undefined;
  } catch {
    // Its item says why not.
    return false;
  }
}

/** Returns how it ended, to be laid over what `report` was told. */
async function installOne(
  target: Target,
  request: InstallRequest,
  { workspace, env, changing }: InstallOptions & Required<Pick<InstallOptions, 'changing'>>,
  obtain: (wish: Wish) => Promise<Obtained | undefined>,
): Promise<Omit<InstallItem, 'address'> & { address?: string }> {
  const { needed } = target;
  const wish = wishFor(target, request);
  const obtained = wish && (await obtain(wish));
  if (!obtained || (workspace && needed && (await isAdopted(obtained, needed, workspace))))
    return {
      stage: 'kept',
      address: needed?.view.address,
      version: needed?.view.selected?.version,
      problems: [],
    };
  const warnings = workspace && needed && (await changing(() => adopt(obtained, needed, workspace, env)));
  const stage = obtained.isNew ? 'installed' : 'reused';
  return { stage, version: obtained.version, isLocked: warnings !== undefined, problems: warnings ?? [] };
}

/**
 * Installs one provider, or all that a workspace lacks. One that fails does not stop the others, and neither
 * a failure nor a cancellation rejects: each item says how it ended.
 */
export async function installProviders(
  request: InstallRequest,
  options: InstallOptions,
): Promise<InstallItem[]> {
  const { workspace, env, signal, confirm, onProgress, changing = (change) => change() } = options;
  const targets = targetsOf(request, workspace ? await surveyProviders(workspace) : []);
  const jobs = targets.map((target): { target: Target; item: InstallItem } => ({
    target,
    item: { address: formatProviderAddress(target.addresses[0]), stage: 'waiting', problems: [] },
  }));
  const items = (): InstallItem[] => jobs.map(({ item }) => item);
  const fetched = jobs.flatMap(({ target, item }) => (mayFetch(target, request) ? item.address : []));
  if (fetched.length > 0 && (await confirm?.(fetched)) === false)
    return items().map((item) => ({ ...item, stage: 'cancelled' }));
  const inTurn = createQueue();
  let opening: Promise<Downloader> | undefined;
  await pLimit(PARALLEL_DOWNLOADS).map(jobs, async (job) => {
    const report = (change: Partial<InstallItem>): void => {
      job.item = { ...job.item, ...change };
      onProgress?.(items());
    };
    try {
      const {
        address = job.item.address,
        problems,
        ...end
      } = await installOne(
        job.target,
        request,
        { ...options, changing: (change) => inTurn(() => changing(change)) },
        async (wish) => (await (opening ??= options.openDownloader(env, signal))).obtain(wish, report),
      );
      report({ ...end, address, problems: [...job.item.problems, ...problems] });
    } catch (error) {
      report(signal.aborted ? { stage: 'cancelled' } : { stage: 'failed', problems: diagnosticsOf(error) });
    }
  });
  (await opening?.catch(() => undefined))?.close();
  return items();
}
