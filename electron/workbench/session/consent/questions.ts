// The wording of the native dialogs. What they quote may have been written by the page, so it is kept to one short line.
import path from 'node:path';
import { escapeUnprintable } from '../../../common/changes/display.ts';
import type { ProfileVariable } from '../../../common/launch/profile.ts';
import type { Access } from '../../../workspace/reach.ts';
import type { Question } from '../desktop.ts';

const MAX_LINE = 300;
const WITHDRAWING = 'You can withdraw this on the Providers screen, under Folders and trust.';

function line(text: string): string {
  const visible = escapeUnprintable(text);
  const half = MAX_LINE / 2;
  return visible.length > MAX_LINE ? `${visible.slice(0, half)}…${visible.slice(-half)}` : visible;
}

const list = (items: readonly string[]): string => items.map((item) => `• ${line(item)}`).join('\n');
const paragraphs = (...texts: readonly string[]): string => texts.filter(Boolean).join('\n\n');
const named = (file: string): string => `“${line(path.basename(file))}”`;

export const trustQuestion = (folder: string, programs: readonly string[]): Question => ({
  message: `Trust the folder ${named(folder)}?`,
  detail: paragraphs(
    'Programs that it holds or names will run with your rights, now and later.',
    list(programs),
    WITHDRAWING,
  ),
  action: 'Trust and run',
});

export const programQuestion = (program: string): Question => ({
  message: `Run ${named(program)}?`,
  detail: paragraphs('It lies beside the state file, and will run with your rights.', list([program])),
  action: 'Run',
});

export interface WantedPath {
  readonly path: string;
  readonly access: Access;
  readonly isFolder: boolean;
}

function describePath({ path: file, access, isFolder }: WantedPath): string {
  return `${access === 'write' ? 'Read and write' : 'Read'} ${isFolder ? 'everything in ' : ''}${file}`;
}

/** `around` is a folder that holds them all, and may be allowed as a whole. */
export const pathsQuestion = (from: string, paths: readonly WantedPath[], around?: string): Question => ({
  message: `Let ${named(from)} use files outside it?`,
  detail: paragraphs(list(paths.map(describePath)), WITHDRAWING),
  action: 'Allow',
  checkbox: around && `Let it read everything in ${line(around)}`,
});

export const providerQuestion = (type: string, binary: string): Question => ({
  message: `Let the window operate the provider ${line(type)}?`,
  detail: paragraphs(
    'It was found on this machine, and nothing that you opened names it. A provider acts with your rights and credentials.',
    list([binary]),
    WITHDRAWING,
  ),
  action: 'Allow',
});

export const installQuestion = (addresses: readonly string[]): Question => ({
  message: addresses.length === 1 ? 'Install this provider?' : `Install these ${addresses.length} providers?`,
  detail: paragraphs(list(addresses), 'A provider is a program, and runs with your rights.'),
  action: 'Install',
});

export const profileQuestion = (provider: string, variables: readonly ProfileVariable[]): Question => ({
  message: `Start ${line(provider)} with these variables?`,
  detail: paragraphs(
    list(variables.map(({ name, value, secret }) => (secret ? `${name} (secret)` : `${name}=${value}`))),
    'Variables decide what a provider reads and runs, in every workspace.',
  ),
  action: 'Save',
});
