import { formatProviderAddress, parseProviderAddress, type ProviderAddress } from '../addresses/provider.ts';
import type { Attribute, Block } from '../syntax/ast.ts';
import { appendBlock, setAttribute, setObjectItem } from '../syntax/edit.ts';
import { literalKey, literalString } from '../syntax/literal.ts';
import { quoteString } from '../syntax/print.ts';
import type { ParsedFile } from './outline.ts';
import { rewritten, withBlock } from './rewrite.ts';

/** One entry of `required_providers`. */
export interface Requirement {
  readonly name: string;
  readonly address: ProviderAddress | undefined;
  readonly file: ParsedFile;
  readonly list: Block;
  readonly attribute: Attribute;
}

function settingsBlocks(files: readonly ParsedFile[]): { file: ParsedFile; settings: Block }[] {
  return files.flatMap((file) =>
    file.body.blocks.filter(({ type }) => type === 'terraform').map((settings) => ({ file, settings })),
  );
}

function requirementLists(files: readonly ParsedFile[]): { file: ParsedFile; list: Block }[] {
  return settingsBlocks(files).flatMap(({ file, settings }) =>
    settings.body.blocks.filter(({ type }) => type === 'required_providers').map((list) => ({ file, list })),
  );
}

function sourceOf({ name, expression }: Attribute): string {
  const items = expression.kind === 'object' ? expression.items : [];
  const source = items.findLast(({ key }) => literalKey(key) === 'source');
  return source ? (literalString(source.value) ?? '') : name;
}

export function requirementsOf(files: readonly ParsedFile[]): Requirement[] {
  return requirementLists(files).flatMap(({ file, list }) =>
    list.body.attributes.map((attribute) => {
      return {
        name: attribute.name,
        address: parseProviderAddress(sourceOf(attribute)),
        file,
        list,
        attribute,
      };
    }),
  );
}

export function hasBackend(files: readonly ParsedFile[]): boolean {
  return settingsBlocks(files).some(({ settings }) =>
    settings.body.blocks.some(({ type }) => type === 'backend' || type === 'cloud'),
  );
}

/** The one file that changes when the provider of this local name is given this source. */
export function withRequirement(
  files: readonly ParsedFile[],
  name: string,
  address: ProviderAddress,
): ParsedFile {
  const source = quoteString(formatProviderAddress(address));
  const existing = requirementsOf(files).findLast((requirement) => requirement.name === name);
  if (existing) {
    const { file, list, attribute } = existing;
    const { expression } = attribute;
    if (expression.kind === 'object')
      return rewritten(file, setObjectItem(file.text, expression, 'source', source));
    // The old form of an entry is a version constraint alone.
    const version = file.text.slice(expression.range.start.offset, expression.range.end.offset);
    return rewritten(
      file,
      setAttribute(file.text, list, name, `{\n  source  = ${source}\n  version = ${version}\n}`),
    );
  }

  // A module may have only one `required_providers` block.
  const [listed] = requirementLists(files);
  const entry = `{\n  source = ${source}\n}`;
  if (listed) return rewritten(listed.file, setAttribute(listed.file.text, listed.list, name, entry));
  const [found] = settingsBlocks(files);
  if (!found) {
    return withBlock(
      files,
      'terraform',
      [],
      `required_providers {\n  ${name} = {\n    source = ${source}\n  }\n}`,
    );
  }
  const { file, settings } = found;
  return rewritten(file, appendBlock(file.text, settings, 'required_providers', [], `${name} = ${entry}`));
}
