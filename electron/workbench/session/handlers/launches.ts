import { parseProviderAddress, type ProviderAddress } from '../../../common/addresses/provider.ts';
import type { HandlersOf } from '../../../common/contract/contract.ts';
import type { launchRequests } from '../../../common/contract/launches.ts';
import type { Request } from '../../../common/contract/requests.ts';
import { profileName, profileProblem, type ProfileSettings } from '../../../common/launch/profile.ts';
import { DiagnosticError, fail } from '../../../common/values/diagnostics.ts';
import { unlessAborted } from '../../abortable.ts';
import { profileQuestion } from '../consent/questions.ts';
import type { OpenWorkspace } from '../open-workspace.ts';
import type { Session } from '../session.ts';

const IDLE_CHECK_MS = 30_000;

const addressOf = (source: string): ProviderAddress =>
  parseProviderAddress(source) ?? fail('Invalid provider address', source);

const isOperating = (workspace: OpenWorkspace): boolean => workspace.checker.live.lastRun.busy;

function stopIdle({ workspaceIfOpen: workspace }: Session): void {
  if (workspace && !isOperating(workspace)) void workspace.project.pool.processes.stopIdle();
}

/** A variable such as LD_PRELOAD runs any code, so the page alone cannot set one. */
async function confirmVariables(
  { profiles, ask }: Session,
  address: ProviderAddress,
  settings: ProfileSettings,
): Promise<void> {
  // Saving says what is wrong with it.
  if (profileProblem(settings)) return;
  const { variables: before } = await profiles.view(address);
  const added = settings.variables.filter(
    ({ name, value }) =>
      value !== undefined && !before.some((old) => old.name === name && old.value === value),
  );
  if (added.length > 0 && !(await ask(profileQuestion(profileName(address), added))))
    fail('The profile was not saved', 'Its new variables were not confirmed.');
}

async function saveProfile(
  session: Session,
  { provider, ...settings }: Request<'saveLaunchProfile'>,
): Promise<void> {
  const { profiles, workspaceIfOpen: workspace } = session;
  const address = addressOf(provider);
  const name = profileName(address);
  await confirmVariables(session, address, settings);
  if (!workspace?.project.pool.has(name)) return profiles.save(address, settings);
  return workspace.operate(async () => {
    const before = await profiles.of(address);
    await profiles.save(address, settings);
    if ((await profiles.of(address)).stamp === before.stamp) return;
    await workspace.project.pool.processes.stop((process) => process.name === name);
    workspace.noteChange();
  });
}

function restart(workspace: OpenWorkspace, name: string | undefined): Promise<void> {
  const { project } = workspace;
  return workspace.operate(async (signal) => {
    const meant = (await project.providers(signal)).filter(
      ({ address }) => !name || profileName(address) === name,
    );
    const binaries = meant.flatMap(({ binary, schema }) => (binary && schema ? [binary] : []));
    await unlessAborted(project.pool.restart(binaries, name), signal);
    const problems = meant.flatMap((provider) => (provider.schema ? [] : provider.problems));
    if (problems.length > 0) throw new DiagnosticError(problems);
  });
}

export function launchHandlers(session: Session): HandlersOf<typeof launchRequests> {
  setInterval(() => stopIdle(session), IDLE_CHECK_MS).unref();
  return {
    launchProfile: async (provider) => ({
      ...(await session.profiles.view(addressOf(provider))),
      shellProblem: await session.options.shellProblem,
    }),
    saveLaunchProfile: (request) => saveProfile(session, request),
    hasKeychain: () => session.desktop.keychain.isAvailable(),
    providerProcesses() {
      const workspace = session.workspaceIfOpen;
      return workspace?.project.pool.processes.views(isOperating(workspace)) ?? [];
    },
    providerLog: (id) => session.workspace.project.pool.processes.log(id),
    async stopProviders(id) {
      const { workspace } = session;
      // Not as an operation, after which validation would start them again.
      workspace.checkIdle();
      await workspace.project.pool.processes.stop((process) => id === undefined || process.id === id);
      workspace.emit({ kind: 'processes' });
    },
    restartProviders: (provider) => restart(session.workspace, provider && profileName(addressOf(provider))),
  };
}
