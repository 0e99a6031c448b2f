import { openDownloaderThread } from '../../../catalog/install/downloader-thread.ts';
import type { HandlersOf } from '../../../common/contract/contract.ts';
import type { installRequests } from '../../../common/contract/installs.ts';
import { type InstallOptions, installProviders } from '../../installs/install.ts';
import { listVersions } from '../../installs/versions.ts';
import { installQuestion } from '../consent/questions.ts';
import { isOfExample } from '../example.ts';
import type { Session } from '../session.ts';

async function confirmInstall(
  { ask, options, choseExample }: Session,
  addresses: readonly string[],
): Promise<boolean> {
  const isChosen = async (address: string): Promise<boolean> =>
    choseExample && isOfExample(options.exampleFolder, address);
  if ((await Promise.all(addresses.map(isChosen))).every(Boolean)) return true;
  return (await ask(installQuestion(addresses))) !== undefined;
}

export function installHandlers(session: Session): HandlersOf<typeof installRequests> {
  let running = new AbortController();

  /** The window waits for one thing at a time, so this ends whatever came before. */
  const begin = async (): Promise<InstallOptions> => {
    running.abort();
    running = new AbortController();
    const { signal } = running;
    const { env, emit } = session.options;
    const options: InstallOptions = {
      env,
      signal,
      openDownloader: openDownloaderThread,
      confirm: (addresses) => confirmInstall(session, addresses),
      onProgress: (items) => {
        if (!signal.aborted) emit({ kind: 'install-progress', items });
      },
    };
    if (!(await session.current())) return options;
    const { workspace } = session;
    return {
      ...options,
      signal: AbortSignal.any([signal, workspace.closing]),
      workspace: workspace.options,
      changing: (change) => workspace.change(change),
    };
  };

  return {
    providerVersions: async (source) => listVersions(source, await begin()),
    async installProviders(request) {
      const options = await begin();
      await session.workspaceIfOpen?.reachEverything();
      return installProviders(request, options);
    },
    cancelInstall: () => running.abort(),
  };
}
