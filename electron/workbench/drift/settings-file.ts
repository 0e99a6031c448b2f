// The `provider` blocks that `pwb drift` takes its settings from.
import fs from 'node:fs/promises';
import path from 'node:path';
import { encodingOf } from '../../common/encoding.ts';
import { stringArgument } from '../../common/forms/outline.ts';
import type { Block } from '../../common/syntax/ast.ts';
import { parseFile } from '../../common/syntax/parse.ts';
import {
  type Diagnostic,
  DiagnosticError,
  fail,
  messageOf,
  warningDiagnostic,
} from '../../common/values/diagnostics.ts';
import { decodeBody } from '../../language/blocks/decode.ts';
import { constantScope, decodeDraft } from '../draft.ts';
import type { Configuration } from './configurations.ts';
import type { SettingsSource } from './refresh.ts';

const META_ARGUMENTS = ['alias', 'version'];

function nameOf(block: Block): string {
  const [label, ...others] = block.labels;
  if (!label || others.length > 0) fail('A provider block takes one label', '', { range: block.headerRange });
  const alias = stringArgument(block, 'alias');
  if (alias === undefined && block.body.attributes.some(({ name }) => name === 'alias'))
    fail('An alias must be plain text', '', { range: block.headerRange });
  return alias ? `${label.value}.${alias}` : label.value;
}

async function readBlocks(file: string): Promise<Map<string, Block>> {
  const text = await fs
    .readFile(file)
    .then((bytes) => new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes))
    .catch((error: unknown) => fail(`${file} cannot be read`, messageOf(error)));
  const { body, diagnostics } = parseFile(text, file);
  if (diagnostics.length > 0) throw new DiagnosticError(diagnostics);
  const [stray] = body.attributes;
  if (stray)
    fail('Settings must stand in provider blocks', 'Write provider "NAME" { … } around them.', {
      range: stray.nameRange,
    });
  const blocks = new Map<string, Block>();
  for (const block of body.blocks.filter(({ type }) => type === 'provider')) {
    const name = nameOf(block);
    if (blocks.has(name)) fail(`There are two blocks for ${name}`, '', { range: block.headerRange });
    blocks.set(name, block);
  }
  return blocks;
}

/**
 * A default configuration without a block gets what the environment gives its provider. Any other was once written
 * out to differ from that, so it fails without a block: its objects would seem to be gone.
 */
export async function readSettings(
  file: string | undefined,
  configurations: readonly Configuration[],
): Promise<{ settingsOf: (configuration: Configuration) => SettingsSource; warnings: Diagnostic[] }> {
  const blocks = file === undefined ? new Map<string, Block>() : await readBlocks(file);
  const scope = constantScope({ folder: path.dirname(path.resolve(file ?? '.')) });
  const names = configurations.map(({ name }) => name);
  const warnings = [...blocks]
    .filter(([name]) => !names.includes(name))
    .map(([name, { headerRange: range }]) =>
      warningDiagnostic(`The state does not use ${name}`, `It has: ${names.join(', ') || 'no providers'}.`, {
        range,
      }),
    );
  return {
    warnings,
    settingsOf:
      ({ name, isDefault }) =>
      (schema) => {
        const block = blocks.get(name);
        if (block) {
          const attributes = block.body.attributes.filter((each) => !META_ARGUMENTS.includes(each.name));
          return decodeBody({ ...block.body, attributes }, schema, scope, block.headerRange);
        }
        const hasSettings = schema.attributes.size + schema.blocks.size > 0;
        if (hasSettings && !isDefault)
          fail(
            `No settings for ${name}`,
            `Give --settings a file with the block provider ${JSON.stringify(name)} { … }. It may be empty.`,
          );
        const { value, diagnostics } = decodeDraft('', schema, scope);
        return { value, diagnostics: diagnostics.map((each) => ({ ...each, range: undefined })) };
      },
  };
}
