import { addFolder, removeFolder } from '../../../catalog/added-folders.ts';
import { listProviders } from '../../../catalog/inventory.ts';
import { executableOf } from '../../../catalog/packages.ts';
import type { PackageView } from '../../../common/contract/catalog.ts';
import type { HandlersOf } from '../../../common/contract/contract.ts';
import type { CatalogView, providerRequests } from '../../../common/contract/providers.ts';
import type { Request } from '../../../common/contract/requests.ts';
import { fail } from '../../../common/values/diagnostics.ts';
import { forgetChoice, lockBinary, useBinary } from '../../provider-decisions.ts';
import { previewReplacement, replaceProvider } from '../../provider-replacement.ts';
import { surveyProviders } from '../../provider-survey.ts';
import type { OpenWorkspace } from '../open-workspace.ts';
import type { Session } from '../session.ts';
import { including } from '../settings.ts';
import { mayRun } from '../trust.ts';

const workspaceOf = async (session: Session): Promise<OpenWorkspace | undefined> =>
  (await session.current()) && session.workspace;

async function catalogOf(session: Session): Promise<CatalogView> {
  const workspace = await workspaceOf(session);
  const { env, pluginDirs } = session.options;
  const [inventory, surveyed, { trustedFolders, allowedPaths, allowedProviders }] = await Promise.all([
    listProviders({ folder: workspace?.folder, env, pluginDirs }),
    workspace ? surveyProviders(workspace.options) : [],
    session.settings.load(),
  ]);
  return {
    ...inventory,
    requirements: surveyed.map(({ view }) => view),
    trustedFolders,
    allowedPaths,
    allowedProviders,
  };
}

function listedIn({ packages }: CatalogView, file: string): PackageView {
  return (
    packages.find(({ path }) => path === file) ?? fail('Provider not found', `${file} is no longer there.`)
  );
}

/** Opening a binary runs it, so whatever stops the workspace from running it stops this too. */
async function executableToOpen(session: Session, file: string): Promise<string> {
  const catalog = await catalogOf(session);
  const listed = listedIn(catalog, file);
  const workspace = await workspaceOf(session);
  if (workspace && !mayRun(listed, workspace.folder, session.settings.current))
    fail('The provider is not trusted', `${file} comes with this folder. Trust the folder first.`);
  const mismatch = catalog.requirements.find(
    ({ status, selected }) => status === 'mismatch' && selected?.path === file,
  );
  if (mismatch)
    fail(
      'The package does not match the lock file',
      `Decide about ${mismatch.address} first, under "This workspace".`,
    );
  const executable = await executableOf(file, session.options.env);
  await session.grants.grant('open', executable);
  return executable;
}

async function decide(session: Session, { decision, ...subject }: Request<'decideProvider'>): Promise<void> {
  const { workspace } = session;
  await workspace.reachEverything();
  const listed = subject.path === undefined ? undefined : listedIn(await catalogOf(session), subject.path);
  const { options } = workspace;
  await workspace.change(async () => {
    if (decision === 'forget') await forgetChoice(subject.provider, options);
    else if (decision === 'lock') await lockBinary(subject, options);
    else {
      const binary = await useBinary(subject, options);
      // The record of the choice is in the folder, and so is not believed by itself.
      if (mayRun(listed ?? binary, workspace.folder, { ...session.settings.current, trustedFolders: [] })) {
        await session.settings.update(({ openedBinaries }) => ({
          openedBinaries: including(openedBinaries, binary.path),
        }));
      }
    }
  });
}

export function providerHandlers(session: Session): HandlersOf<typeof providerRequests> {
  const { env } = session.options;
  const searchAgain = async (): Promise<void> => (await workspaceOf(session))?.noteChange();
  return {
    providerCatalog: () => catalogOf(session),
    providerExecutable: (file) => executableToOpen(session, file),
    addProviderFolder: async () => {
      const title = 'Add a folder of providers';
      const folder = await session.desktop.choosePath({ kind: 'folder', title, action: 'Add' });
      if (folder === undefined) return undefined;
      await addFolder(folder, env);
      await searchAgain();
      return folder;
    },
    removeProviderFolder: (folder) => removeFolder(folder, env).then(searchAgain),
    decideProvider: (request) => decide(session, request),
    previewReplacement: async (request) => {
      const { workspace } = session;
      await workspace.reachEverything();
      return previewReplacement(request, workspace.options, workspace.documents);
    },
    replaceProvider: async (request) => {
      const { workspace } = session;
      const replace = (): Promise<string | undefined> =>
        replaceProvider(request, workspace.options, workspace.documents);
      return { backup: await workspace.change(replace) };
    },
    setProviderSource: (request) => session.workspace.setProviderSource(request),
  };
}
