// What an import writes. Every file is new, so nothing of the user's can be lost.
import { randomUUID } from 'node:crypto';
import fs from 'node:fs/promises';
import { formatProviderAddress } from '../../common/addresses/provider.ts';
import { freeName } from '../../common/forms/outline.ts';
import { alignAll } from '../../common/syntax/align.ts';
import { printValue, quoteString } from '../../common/syntax/print.ts';
import { fail } from '../../common/values/diagnostics.ts';
import { sortedEntries } from '../../common/values/text.ts';
import { variableBlock } from '../../engine/import/block-text.ts';
import type { Configuration } from '../../language/config/model.ts';
import { errorCode, PRIVATE_MODE, syncFolderOf } from '../../state/private-files.ts';
import { MAX_SOURCE_BYTES } from '../../workspace/sources.ts';
import type { Piece } from './pieces.ts';

/** An empty text means no such file. */
export interface ImportTexts {
  readonly blocks: string;
  readonly providers: string;
  readonly secrets: string;
  readonly secretCount: number;
}

export type FileNames = Readonly<Record<'blocks' | 'providers' | 'secrets', string>>;

const REQUIRED_PROVIDERS = /\brequired_providers\b/;
const STEM = 'imported';
const OVERRIDE_NOTE =
  '# These add to your required_providers block. You may move them there, and delete this file.\n';

export async function freeFileNames(folder: string): Promise<FileNames> {
  // A .tofu file would hide ours, and some file systems ignore case.
  const stems = new Set(
    (await fs.readdir(folder)).map((name) =>
      name.toLowerCase().replace(/(?:_override)?\.(?:tf|tofu|auto)\b.*/, ''),
    ),
  );
  const stem = freeName(STEM, (name) => stems.has(name));
  return { blocks: `${stem}.tf`, providers: `${stem}_override.tf`, secrets: `${stem}.auto.tfvars` };
}

function requirements(pieces: readonly Piece[]): string {
  const sources = new Map<string, string>();
  for (const { member } of pieces) {
    const { target } = member.candidate.placement;
    if (target.kind === 'new' && target.undeclared)
      sources.set(target.undeclared.name, formatProviderAddress(target.undeclared.source));
  }
  const entries = sortedEntries(sources).map(
    ([name, source]) => `    ${name} = {\n      source = ${quoteString(source)}\n    }\n`,
  );
  return entries.length === 0 ? '' : `terraform {\n  required_providers {\n${entries.join('')}  }\n}\n`;
}

export function importTexts(
  { sources }: Configuration,
  pieces: readonly Piece[],
  withImports: boolean,
): ImportTexts {
  // A module has one required_providers block. Only an override file can add to it from outside.
  const hasRequirements = [...sources].some(
    ([name, text]) => !name.includes('/') && REQUIRED_PROVIDERS.test(text),
  );
  const required = requirements(pieces);
  const secrets = pieces.flatMap((piece) => [...piece.secrets, ...(withImports ? piece.importSecrets : [])]);
  const blocks = [
    hasRequirements ? '' : required,
    ...secrets.map(([name, value]) => variableBlock(name, value)),
    ...pieces.flatMap((piece) => [withImports ? piece.importBlock : '', piece.block]),
  ]
    .filter(Boolean)
    .join('\n');
  if (Buffer.byteLength(blocks) > MAX_SOURCE_BYTES)
    fail(
      'Too much configuration for one file',
      `It would be larger than ${MAX_SOURCE_BYTES / 1024 ** 2} MiB. Import fewer rows at a time.`,
    );
  return {
    blocks,
    providers: hasRequirements && required ? OVERRIDE_NOTE + required : '',
    secrets: alignAll(secrets.map(([name, value]) => `${name} = ${printValue(value)}\n`).join('')),
    secretCount: secrets.length,
  };
}

/** Durably, whole or not at all, and never over another file. */
export async function createFile(file: string, text: string, isPrivate: boolean): Promise<void> {
  const options = { flag: 'wx', flush: true, mode: isPrivate ? PRIVATE_MODE : undefined };
  // If a crash leaves it behind, the file's line in .gitignore covers it too.
  const draft = `${file}.${randomUUID()}.tmp`;
  try {
    await fs.writeFile(draft, text, options);
    await fs.link(draft, file).catch(async (error: unknown) => {
      if (errorCode(error) === 'EEXIST') throw error;
      // Some file systems have no links. Holding the name with an empty file does as well.
      await fs.writeFile(file, '', options);
      await fs.rename(draft, file);
    });
    await syncFolderOf(file);
  } finally {
    await fs.rm(draft, { force: true });
  }
}
