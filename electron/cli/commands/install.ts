import path from 'node:path';
import { satisfies } from '../../catalog/constraints.ts';
import { isFolder } from '../../catalog/files.ts';
import { openDownloader } from '../../catalog/install/downloader.ts';
import { LOCK_FILE } from '../../catalog/lock-file.ts';
import {
  describeInstall,
  distinctProblems,
  type InstallItem,
  isInPlace,
  isUnderWay,
} from '../../common/contract/install-items.ts';
import type { VersionsView } from '../../common/contract/installs.ts';
import { type Diagnostic, fail, isError } from '../../common/values/diagnostics.ts';
import { loadConfiguration } from '../../language/config/load.ts';
import { type InstallOptions, installProviders } from '../../workbench/installs/install.ts';
import type { InstallRequest } from '../../workbench/installs/targets.ts';
import { listVersions } from '../../workbench/installs/versions.ts';
import { reportDiagnostics } from '../diagnostic-text.ts';
import { watchInterrupts } from '../interrupts.ts';
import type { CommonOptions } from '../options.ts';
import { sourceReader } from '../source-quote.ts';
import { type Line, styled } from '../styled.ts';
import type { Channel, Terminal } from '../terminal.ts';

export interface InstallFlags extends CommonOptions {
  readonly dir?: string;
  readonly upgrade?: boolean;
  readonly list?: boolean;
}

function itemLine(item: InstallItem): Line {
  const mark = isInPlace(item)
    ? styled('✓ ', 'green')
    : isUnderWay(item)
      ? styled('· ', 'cyan')
      : styled('✗ ', 'red');
  const locked = item.isLocked ? `; recorded in ${LOCK_FILE}` : '';
  return [
    mark,
    [item.address, item.version].join(' ').trim(),
    styled(`  ${describeInstall(item)}${locked}`, 'dim'),
  ];
}

/** Redraws on a terminal. A log gets one line for each try at a download. */
function progressOn(channel: Channel): (items: readonly InstallItem[]) => void {
  const logged = new Set<string>();
  let drawn = '';
  return (items) => {
    // Each piece of a download is reported, and few of them change the text.
    const text = items.map(describeInstall).join();
    if (text === drawn) return;
    drawn = text;
    if (channel.live) return channel.print([], items.map(itemLine));
    for (const item of items) {
      const key = `${item.address} ${item.attempt}`;
      if (item.stage !== 'downloading' || !item.attempt || logged.has(key)) continue;
      logged.add(key);
      channel.print([itemLine(item)]);
    }
  };
}

function versionLines({ versions, needed }: VersionsView, constraint: string | undefined): Line[] {
  return versions
    .filter(({ version }) => !constraint || satisfies(version, constraint))
    .map(({ version, obstacle, isDownloaded }) => {
      const notes = [version === needed?.locked && 'locked', isDownloaded && 'downloaded', obstacle];
      return [version.padEnd(14), styled(`  ${notes.filter(Boolean).join(', ')}`, 'dim')];
    });
}

async function list(terminal: Terminal, request: InstallRequest, options: InstallOptions): Promise<number> {
  const view = await listVersions(
    request.source ?? fail('--list needs a provider', 'Name one, such as hashicorp/random.'),
    options,
  );
  terminal.out.print(versionLines(view, request.constraint));
  reportDiagnostics(terminal, view.warnings, () => undefined);
  return 0;
}

/** What could not be read may need more providers. A backend that we don't support needs none. */
async function unreadIn(folder: string): Promise<Diagnostic[]> {
  const { diagnostics, stateProblems } = await loadConfiguration({ folder });
  return diagnostics.filter((problem) => isError(problem) && !stateProblems.includes(problem));
}

export async function install(
  terminal: Terminal,
  given: InstallRequest,
  flags: InstallFlags,
): Promise<number> {
  // No address starts as these paths do.
  const namesFolder =
    given.source !== undefined && (given.source.startsWith('.') || path.isAbsolute(given.source));
  if (namesFolder && (given.constraint !== undefined || flags.dir !== undefined))
    fail(`"${given.source}" is not a provider address`, 'With a provider, the workspace is named by --dir.');
  const request: InstallRequest = { ...(namesFolder ? {} : given), upgrade: flags.upgrade };
  const folder = path.resolve((namesFolder ? given.source : flags.dir) ?? '.');
  if (!(await isFolder(folder))) fail('Workspace folder not found', `There is no folder ${folder}.`);
  const { signal } = watchInterrupts(terminal);
  const options = {
    env: process.env,
    signal,
    openDownloader,
    workspace: { folder, pluginDirs: flags.pluginDir },
  };
  if (flags.list) return list(terminal, request, options);

  const items = await installProviders(request, { ...options, onProgress: progressOn(terminal.err) }).finally(
    () => terminal.err.print([]),
  );
  const unread = request.source === undefined ? await unreadIn(folder) : [];
  terminal.out.print(
    items.length + unread.length > 0 ? items.map(itemLine) : [[`${folder} needs no provider.`]],
  );
  reportDiagnostics(terminal, [...distinctProblems(items), ...unread], sourceReader(folder));
  return items.every(isInPlace) && unread.length === 0 ? 0 : 1;
}
