import { isSecretName } from '../../common/launch/profile.ts';
import type { BlockSchema } from '../../common/schema/schema.ts';

const OTHER_CREDENTIAL = /(?:jwt|client_key|credentials|headers)$/;

/** Providers often fail to flag the credentials among their settings, so those are told by name too. */
export function withCredentialsFlagged(block: BlockSchema): BlockSchema {
  const attributes = [...block.attributes].map(([name, attribute]) => {
    const isCredential =
      (isSecretName(name) || OTHER_CREDENTIAL.test(name)) && attribute.type.kind !== 'bool';
    return [name, isCredential ? { ...attribute, sensitive: true } : attribute] as const;
  });
  const blocks = [...block.blocks].map(
    ([name, nested]) => [name, { ...nested, block: withCredentialsFlagged(nested.block) }] as const,
  );
  return { ...block, attributes: new Map(attributes), blocks: new Map(blocks) };
}
