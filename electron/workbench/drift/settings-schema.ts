import type { BlockSchema } from '../../common/schema/schema.ts';
import { isCredentialName } from '../../plugin/masking/secret-parts.ts';

/** Providers often fail to flag the credentials among their settings, so those are told by name too. */
export function withCredentialsFlagged(block: BlockSchema): BlockSchema {
  const attributes = [...block.attributes].map(([name, attribute]) => {
    const isCredential =
      (isCredentialName(name) || name.endsWith('headers')) &&
      !['bool', 'number'].includes(attribute.type.kind);
    return [name, isCredential ? { ...attribute, sensitive: true } : attribute] as const;
  });
  const blocks = [...block.blocks].map(
    ([name, nested]) => [name, { ...nested, block: withCredentialsFlagged(nested.block) }] as const,
  );
  return { ...block, attributes: new Map(attributes), blocks: new Map(blocks) };
}
