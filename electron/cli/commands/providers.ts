import path from 'node:path';
import { addFolder, removeFolder } from '../../catalog/added-folders.ts';
import { isFolder } from '../../catalog/files.ts';
import { listProviders } from '../../catalog/inventory.ts';
import { LOCK_FILE } from '../../catalog/lock-file.ts';
import { formatProviderAddress } from '../../common/addresses/provider.ts';
import { countOf } from '../../common/changes/describe.ts';
import { fail } from '../../common/values/diagnostics.ts';
import { forgetChoice, lockBinary, useBinary } from '../../workbench/provider-decisions.ts';
import { previewReplacement, replaceProvider } from '../../workbench/provider-replacement.ts';
import { type SurveyOptions, surveyProviders } from '../../workbench/provider-survey.ts';
import { Documents } from '../../workspace/documents.ts';
import { reportDiagnostics } from '../diagnostic-text.ts';
import { watchInterrupts } from '../interrupts.ts';
import type { CommonOptions } from '../options.ts';
import { providersJson } from '../providers-json.ts';
import { providerLines, replacementLines } from '../providers-text.ts';
import { readLine } from '../read-line.ts';
import { sourceReader } from '../source-quote.ts';
import { styled } from '../styled.ts';
import type { Terminal } from '../terminal.ts';

interface Options extends CommonOptions {
  readonly json?: boolean;
  readonly binary?: string;
  readonly stateOnly?: boolean;
  readonly autoApprove?: boolean;
}

type Run = (terminal: Terminal, operands: readonly string[], options: Options) => Promise<number>;

async function searchIn(given: string | undefined, { pluginDir }: Options): Promise<SurveyOptions> {
  const folder = path.resolve(given ?? '.');
  if (!(await isFolder(folder))) fail('Workspace folder not found', `There is no folder ${folder}.`);
  return { folder, pluginDirs: pluginDir };
}

function say(terminal: Terminal, text: string): number {
  terminal.out.print([[text]]);
  return 0;
}

export const list: Run = async (terminal, [folder], options) => {
  const search = await searchIn(folder, options);
  const inventory = await listProviders(search);
  const requirements = (await surveyProviders(search)).map(({ view }) => view);
  if (options.json) terminal.out.printJson(providersJson(inventory, requirements));
  else {
    terminal.out.print(providerLines(inventory, requirements));
    const problems = [...inventory.problems, ...requirements.flatMap((view) => view.problems)];
    const distinct = new Map(problems.map((problem) => [problem.summary + problem.detail, problem]));
    reportDiagnostics(terminal, [...distinct.values()], sourceReader(search.folder));
  }
  return 0;
};

export const use: Run = async (terminal, [provider = '', folder], options) => {
  const binary = await useBinary({ provider, path: options.binary }, await searchIn(folder, options));
  return say(terminal, `This workspace now runs ${binary.path} as ${formatProviderAddress(binary.address)}.`);
};

export const forget: Run = async (terminal, [provider = '', folder], options) => {
  const paths = await forgetChoice(provider, await searchIn(folder, options));
  return say(terminal, `${paths.join(', ')} is no longer chosen for this workspace.`);
};

export const lock: Run = async (terminal, [provider = '', folder], options) => {
  const { address, version, hash } = await lockBinary(
    { provider, path: options.binary },
    await searchIn(folder, options),
  );
  return say(terminal, `${LOCK_FILE} now has ${formatProviderAddress(address)} ${version} with ${hash}.`);
};

async function approved(terminal: Terminal): Promise<boolean> {
  if (!process.stdin.isTTY)
    fail('Replacing needs approval', 'There is no terminal to ask on. Add --auto-approve to go ahead.');
  await terminal.out.flush();
  terminal.err.prompt([styled('Replace the address? ', 'bold'), 'Type "yes" to go ahead:']);
  return (await readLine(watchInterrupts(terminal).signal))?.trim() === 'yes';
}

export const replace: Run = async (terminal, [from = '', to = '', folder], options) => {
  const search = await searchIn(folder, options);
  const documents = new Documents(search);
  const replacement = { from, to, stateOnly: options.stateOnly };
  const preview = await previewReplacement(replacement, search, documents);
  terminal.out.print([...replacementLines(preview), []]);
  reportDiagnostics(terminal, preview.warnings, sourceReader(search.folder));
  if (!options.autoApprove && !(await approved(terminal))) {
    terminal.err.print([['Nothing was changed.']]);
    return 1;
  }
  const backup = await replaceProvider(
    { ...replacement, fingerprint: preview.fingerprint },
    search,
    documents,
  );
  return say(terminal, `Replaced the address.${backup ? ` The earlier state is in ${backup}.` : ''}`);
};

export const addSearchFolder: Run = async (terminal, [folder = '']) => {
  await addFolder(folder, process.env);
  const { packages } = await listProviders({ pluginDirs: [folder] });
  return say(terminal, `Added ${path.resolve(folder)}, which holds ${countOf(packages.length, 'provider')}.`);
};

export const removeSearchFolder: Run = async (terminal, [folder = '']) => {
  await removeFolder(folder, process.env);
  return say(terminal, `${path.resolve(folder)} is no longer searched.`);
};
