import { setAttribute } from '../syntax/edit.ts';
import { isIdentifier } from '../syntax/print.ts';
import { fail } from '../values/diagnostics.ts';
import { attributeNamed, outlineOf, type ParsedFile } from './outline.ts';
import { rewritten, withBlock } from './rewrite.ts';

export type NamedBlockType = 'variable' | 'locals' | 'output' | 'check' | 'module';

export interface Addition {
  readonly file: ParsedFile;
  /** Of the outline entry that holds it. */
  readonly key: string;
}

const FIRST_BODIES: Readonly<Record<Exclude<NamedBlockType, 'locals'>, string>> = {
  variable: 'type = string',
  output: '',
  check: 'assert {\n}',
  module: '',
};

function withLocal(files: readonly ParsedFile[], name: string): Addition {
  const entries = outlineOf(files).filter(({ block }) => block.type === 'locals');
  if (entries.some(({ block }) => attributeNamed(block, name))) fail(`There is already a local.${name}`);
  const [first] = entries;
  if (!first) return { file: withBlock(files, 'locals', [], `${name} = ""`), key: 'locals' };
  return {
    file: rewritten(first.file, setAttribute(first.file.text, first.block, name, '""')),
    key: first.key,
  };
}

/** Adds one of the language's own things, under a name that the user chose. */
export function withNamed(files: readonly ParsedFile[], type: NamedBlockType, name: string): Addition {
  if (!isIdentifier(name))
    fail('This cannot be a name', 'Start with a letter, and use only letters, digits, "_" and "-".');
  if (type === 'locals') return withLocal(files, name);
  const key = `${type === 'variable' ? 'var' : type}.${name}`;
  if (outlineOf(files).some(({ address }) => address === key)) fail(`There is already a ${key}`);
  return { file: withBlock(files, type, [name], FIRST_BODIES[type]), key };
}
