import path from 'node:path';
import type { HandlersOf } from '../../../common/contract/contract.ts';
import type { importRequests } from '../../../common/contract/imports.ts';
import { createQueue } from '../../../workspace/queue.ts';
import { duringOperation } from '../../calls/operations.ts';
import { Discovery } from '../import-discovery.ts';
import { ImportList } from '../import-list.ts';
import { isImportFile, RowReader } from '../import-reader.ts';
import { providerView } from '../import-views.ts';
import type { OpenWorkspace } from '../open-workspace.ts';
import type { Session } from '../session.ts';

interface Importing {
  readonly list: ImportList;
  readonly discovery: Discovery;
  readonly reader: RowReader;
}

function startImporting(workspace: OpenWorkspace): Importing {
  const [list, reader] = [new ImportList(workspace), new RowReader()];
  workspace.beforeClosing(() => reader.close());
  return { list, reader, discovery: new Discovery(workspace, list) };
}

export function importHandlers(session: Session): HandlersOf<typeof importRequests> {
  const started = new WeakMap<OpenWorkspace, Importing>();
  const importing = (): Importing => {
    const { workspace } = session;
    const found = started.get(workspace) ?? startImporting(workspace);
    started.set(workspace, found);
    return found;
  };
  const list = (): ImportList => importing().list;
  // The user may choose the other mode while the first is still being put together.
  const inTurn = createQueue();
  return {
    importList: () => list().view(),
    importProviders: async () =>
      (await session.workspace.providers()).flatMap(({ name, schema }) =>
        schema ? providerView(name, schema) : [],
      ),
    previewImportText: async (text) => list().preview(await importing().reader.text(text)),
    addImportText: async (text) => list().add(await importing().reader.text(text), 'Pasted text'),
    isImportFile,
    async addImportFile(request) {
      const { list: target, reader } = importing();
      const title = 'Open a CSV, TSV or JSON file of objects to import';
      const file = request.path ?? (await session.desktop.choosePath({ kind: 'file', title }));
      return file === undefined ? undefined : target.add(await reader.file(file), path.basename(file));
    },
    addImportRow: (row) => list().add({ rows: [row], unread: [] }),
    editImportRow: (request) => list().edit(request),
    selectImportRows: (request) => list().select(request),
    markImportRows: () => list().mark(),
    removeImportRows: (keys) => list().remove(keys),
    dismissUnreadRows: () => list().dismissUnread(),
    checkImportRows: (keys) => list().check(keys),
    cancelImportRows: (keys) => list().cancel(keys),
    importRowDetails: (key) => list().details(key),
    previewImport: (mode) => inTurn(() => list().previewWriting(mode)),
    endImportPreview: () => inTurn(async () => session.workspaceIfOpen && list().endPreview()),
    commitImport: () => list().commit(),
    writeImportRow: (key) => list().writeRow(key),
    discovery: () => importing().discovery.view(),
    discover: (listing) =>
      duringOperation('import', () => importing().discovery.run(listing), `List ${listing.type}`),
    stopDiscovery: () => importing().discovery.stop(),
    addDiscovered: (keys) => importing().discovery.add(keys),
  };
}
