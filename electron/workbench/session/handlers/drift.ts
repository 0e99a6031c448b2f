import type { HandlersOf } from '../../../common/contract/contract.ts';
import type { driftRequests } from '../../../common/contract/drift.ts';
import { fail } from '../../../common/values/diagnostics.ts';
import type { Permit } from '../../../plugin/permit.ts';
import { destinationOf } from '../../../workspace/links.ts';
import { createQueue } from '../../../workspace/queue.ts';
import { OpenStateFile } from '../../drift/open-state-file.ts';
import { isMeantAsState } from '../../drift/read-file.ts';
import { programQuestion } from '../consent/questions.ts';
import type { Session } from '../session.ts';
import { offerSubjects } from '../subject-finders.ts';

const PROGRESS_MILLISECONDS = 100;

export function driftHandlers(session: Session): HandlersOf<typeof driftRequests> {
  const { desktop, profiles, calls, settings, options, permits } = session;
  const inTurn = createQueue();
  let open: OpenStateFile | undefined;
  const current = (): OpenStateFile => open ?? fail('No state file is open');
  const replace = async (next: OpenStateFile | undefined): Promise<void> => {
    const earlier = open;
    open = next;
    await earlier?.close();
  };
  const pickBinary = async (provider: string): Promise<string | undefined> => {
    const picked = await desktop.choosePath({ kind: 'file', title: `Choose a binary for ${provider}` });
    if (picked !== undefined) await permits.allow(picked);
    return picked;
  };
  /** One that came with the state file is its author's choice, and the page's word does not run it. */
  const confirmBinary = async (
    file: OpenStateFile,
    provider: string,
    path: string,
  ): Promise<string | undefined> => {
    const listed = file.providers.listed(provider, path);
    const isBeside = file.providers.all?.some(({ binaries }) =>
      binaries.some((binary) => binary.path === listed && binary.isBeside),
    );
    return !isBeside || (await session.ask(programQuestion(listed))) ? listed : undefined;
  };
  session.beforeClosing(() => inTurn(() => replace(undefined)));
  offerSubjects(session, (id) => open?.subjects(id));

  return {
    isStateFile: isMeantAsState,
    chooseStateFile: () => desktop.choosePath({ kind: 'file', title: 'Open a state file' }),
    // A file that cannot be read leaves the open one open.
    openStateFile: (path) =>
      inTurn(async () => {
        await settings.load();
        const { env, pluginDirs } = options;
        const reach = session.outside.reachOf(destinationOf(path));
        let isAsOpened = false;
        const permitOf = (binary: string): Permit => permits.permitForState(binary, isAsOpened);
        const file = await OpenStateFile.open(
          path,
          () => ({ env, pluginDirs, profiles, calls, reach, permitOf, settings: settings.current }),
          open,
        );
        // Asked after the reading, so that no edit can come between.
        isAsOpened = await session.grants.isAsGranted(path);
        await replace(file);
        return { file: file.view(), setup: await file.setup() };
      }),
    closeStateFile: () => inTurn(() => replace(undefined)),
    stateFileObjects: ({ offset }) => current().objectsFrom(offset),
    findStateProviders: () => current().setup({ findsProviders: true }),
    async chooseStateBinary({ provider, path }) {
      const file = current();
      const chosen = await (path === undefined ? pickBinary(provider) : confirmBinary(file, provider, path));
      if (chosen !== undefined) await file.providers.choose(provider, chosen);
      return file.setup({ findsProviders: chosen !== undefined });
    },
    async chooseStateFolder() {
      const file = current();
      return file.setup({
        folder: await desktop.choosePath({ kind: 'folder', title: 'Run the providers in' }),
      });
    },
    showUnmarked: (showsUnmarked) => current().setup({ showsUnmarked }),
    checkStateSettings: (request) => current().checkSettings(request),
    refreshStateFile(request) {
      let toldAt = 0;
      let timer: NodeJS.Timeout | undefined;
      return current()
        .refresh(request, (counts) => {
          clearTimeout(timer);
          const tell = (): void => {
            toldAt = performance.now();
            options.emit({ kind: 'drift-progress', counts });
          };
          if (performance.now() - toldAt > PROGRESS_MILLISECONDS) tell();
          else timer = setTimeout(tell, PROGRESS_MILLISECONDS);
        })
        .finally(() => clearTimeout(timer));
    },
    cancelStateRefresh: () => open?.cancel(),
  };
}
