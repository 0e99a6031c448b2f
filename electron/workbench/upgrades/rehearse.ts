import { resolve } from 'node:path';
import type { ProviderBinary } from '../../catalog/binary.ts';
import { formatProviderAddress } from '../../common/addresses/provider.ts';
import {
  type BinaryFacts,
  compareProblems,
  NO_PROBLEMS,
  problemKey,
  type Rehearsal,
  type RehearsalStep,
} from '../../common/upgrades/rehearsal.ts';
import {
  describeDiagnostic,
  type Diagnostic,
  DiagnosticError,
  fail,
  hasErrors,
  warningDiagnostic,
} from '../../common/values/diagnostics.ts';
import { buildGraph } from '../../engine/graph/build.ts';
import { type ObjectAccess, withObjectAccess } from '../../engine/plan/object-access.ts';
import { validateGraph } from '../../engine/validate.ts';
import { Report } from '../../engine/walk/report.ts';
import type { RunOptions, WalkSetting } from '../../engine/walk/walk.ts';
import { loadConfiguration, NO_CONFIGURATION_FILES } from '../../language/config/load.ts';
import { peekState, type StateSnapshot } from '../../state/store.ts';
import { unlessAborted } from '../abortable.ts';
import type { ProjectOptions } from '../project.ts';
import { ProviderPool } from '../provider-pool.ts';
import type { Requirement } from '../provider-requirements.ts';
import type { Presented } from '../session/subjects.ts';
import { inspectState } from '../state-view.ts';
import { readWorkspace, type WorkspaceFiles } from '../workspace-files.ts';
import {
  lookupIn,
  type ResolvedProvider,
  type ResolvedProviders,
  resolveProviders,
} from '../workspace-providers.ts';
import { type RehearsedObject, rehearseObject } from './rehearse-object.ts';
import { rehearsePlan } from './rehearse-plan.ts';
import { findUpgraded, type UpgradedProvider, versionNotices } from './upgraded-provider.ts';

export interface RehearsalOptions
  extends Omit<ProjectOptions, 'onProvidersChanged'>, Omit<RunOptions, 'onProgress'> {
  readonly binary: ProviderBinary;
  /** The one that the workspace uses, by default. */
  readonly oldBinary?: ProviderBinary;
  /** The local name or the source of the provider to replace, where the binary's own name does not tell. */
  readonly provider?: string;
  readonly onStep?: (step: RehearsalStep) => void;
}

/** All that both binaries are tried on, read once and without a lock. */
interface Stage {
  readonly options: RehearsalOptions;
  readonly run: RunOptions;
  readonly files: WorkspaceFiles;
  readonly snapshot: StateSnapshot;
  readonly upgraded: UpgradedProvider;
  readonly pool: ProviderPool;
}

/** The workspace with one binary or the other. */
interface Side {
  readonly providers: ResolvedProviders;
  readonly own: ResolvedProvider | undefined;
  readonly setting: WalkSetting;
  /** Holds what validation finds. */
  readonly report: Report;
}

async function openSide(stage: Stage, binary: ProviderBinary | undefined): Promise<Side> {
  const { options, files, snapshot, upgraded, pool } = stage;
  const { root, workspace } = files.configuration;
  const search = {
    ...options,
    substitute: ({ spellings }: Requirement): ProviderBinary | undefined =>
      binary && spellings.some(upgraded.isMeantBy) ? { ...binary, address: upgraded.address } : undefined,
  };
  const find = (): Promise<ResolvedProviders> => resolveProviders(root, snapshot.state, pool, search);
  const providers = await unlessAborted(pool.confirmed(find, options.signal), options.signal);
  const lookup = lookupIn(providers);
  const { graph, diagnostics } = buildGraph(root, lookup);
  const report = new Report();
  report.add([...files.diagnostics, ...files.inputDiagnostics, ...diagnostics]);
  const setting = { graph, lookup, inputs: files.inputs, folder: options.folder, workspace };
  return { providers, own: providers.get(formatProviderAddress(upgraded.spelling)), setting, report };
}

async function rehearseState(
  stage: Stage,
  old: Side | undefined,
  current: Side,
): Promise<Presented<Rehearsal['state']>> {
  const { files, snapshot, upgraded } = stage;
  const objects = inspectState(snapshot, (old ?? current).providers).objects.filter(
    ({ address, provider }) => address.mode === 'managed' && upgraded.isMeantBy(provider.provider),
  );
  // Files that were only partly understood could point a provider at the wrong account.
  const configure = !hasErrors([...files.diagnostics, ...files.inputDiagnostics]);
  const access = { ...stage.run, objects: objects.map(({ id }) => id), configure };
  const [oldReport, newReport] = [new Report(), new Report()];
  const compareAll = (oldAccess?: ObjectAccess): Promise<RehearsedObject[]> =>
    withObjectAccess(current.setting, snapshot.state, newReport, access, (newAccess) =>
      Promise.all(
        objects.flatMap(({ id, value }) => {
          const stored = snapshot.state.objects.get(id);
          return stored ? rehearseObject({ id, stored, shown: value, old: oldAccess, new: newAccess }) : [];
        }),
      ),
    );
  const results = await (old
    ? withObjectAccess(old.setting, snapshot.state, oldReport, access, compareAll)
    : compareAll());
  const untold = (report: Report, side: Side | undefined): Diagnostic[] => {
    const told = new Set(side?.report.diagnostics.map(problemKey));
    return report.diagnostics.filter((problem) => !told.has(problemKey(problem)));
  };
  return {
    view: {
      objects: results.map(({ view }) => view),
      problems: compareProblems(untold(oldReport, old), untold(newReport, current)),
    },
    subjects: new Map(results.map(({ view, subject }) => [view.key, subject])),
  };
}

function baselineNotices({ own }: Side, { path }: ProviderBinary): Diagnostic[] {
  if (!own?.available) {
    const reasons = own?.problems.map(describeDiagnostic).join('\n') ?? '';
    return [warningDiagnostic('The old binary cannot be run, so every problem counts as new', reasons)];
  }
  if (own.binary?.path !== path) return [];
  return [
    warningDiagnostic(
      'The old and the new binary are the same file',
      'Name another old one to see an upgrade.',
    ),
  ];
}

const factsOf = ({ path, version }: ProviderBinary): BinaryFacts => ({ path, version });

async function runSteps(stage: Stage): Promise<Presented<Rehearsal>> {
  const { options, run, snapshot, upgraded } = stage;
  const begin = (step: RehearsalStep | undefined): void => {
    if (options.signal?.aborted) fail('Rehearsal cancelled', 'Nothing was changed.');
    if (step) options.onStep?.(step);
  };
  begin('start');
  const [before, current] = await Promise.all([
    openSide(stage, options.oldBinary),
    openSide(stage, options.binary),
  ]);
  if (!current.own?.available) throw new DiagnosticError(current.own?.problems ?? []);
  const old = before.own?.available ? before : undefined;

  begin('validate');
  await Promise.all(
    [old ?? [], current].flat().map(({ setting, report }) => validateGraph(setting, report, run)),
  );
  const [had, has] = [old?.report.diagnostics ?? [], current.report.diagnostics];

  begin('state');
  const state = await rehearseState(stage, old, current);

  begin('plan');
  const settings = { old: hasErrors(had) ? undefined : old?.setting, new: current.setting };
  const plan = hasErrors(has)
    ? undefined
    : await rehearsePlan(settings, snapshot.state, [...had, ...has], run);

  begin(undefined);
  const view: Rehearsal = {
    provider: formatProviderAddress(upgraded.address),
    old: old?.own?.binary && factsOf(old.own.binary),
    new: factsOf(options.binary),
    notices: [
      ...baselineNotices(before, options.binary),
      ...(await versionNotices(options, upgraded, options.binary)),
      ...snapshot.notices,
    ],
    validation: compareProblems(had, has),
    state: state.view,
    plan: plan?.view ?? { outcome: 'skipped', changes: [], problems: NO_PROBLEMS },
  };
  return { view, subjects: new Map([...state.subjects, ...(plan?.subjects ?? [])]) };
}

/**
 * Tries a workspace with another binary of one provider, in processes of its own. It configures providers and reads
 * remote objects, but takes no lock and writes no file. Rejects with `DiagnosticError`, also when it is cancelled.
 */
export async function rehearse(given: RehearsalOptions): Promise<Presented<Rehearsal>> {
  const { env = process.env, signal, parallelism } = given;
  const folder = resolve(given.folder);
  const options = { ...given, folder, env };
  const files = await readWorkspace(options);
  if (files.diagnostics.some(({ summary }) => summary === NO_CONFIGURATION_FILES))
    fail(NO_CONFIGURATION_FILES, `There is nothing to rehearse in ${folder}.`);
  if (hasErrors(files.diagnostics)) {
    const { stateProblems } = await loadConfiguration(options);
    if (hasErrors(stateProblems)) throw new DiagnosticError(stateProblems);
  }
  const snapshot = await peekState(files.configuration.statePath);
  const upgraded = findUpgraded(files.configuration.root, snapshot.state, options.binary, options.provider);
  const pool = new ProviderPool(options);
  try {
    return await runSteps({ options, run: { signal, parallelism }, files, snapshot, upgraded, pool });
  } finally {
    await pool.close();
  }
}
