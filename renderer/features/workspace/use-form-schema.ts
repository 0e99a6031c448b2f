import { languageSchemaOf } from '../../../electron/common/forms/language-schemas.ts';
import { providerNameOf, stringArgument } from '../../../electron/common/forms/outline.ts';
import type { BlockSchema } from '../../../electron/common/schema/schema.ts';
import type { Block } from '../../../electron/common/syntax/ast.ts';
import { call } from '../../stores/bridge.ts';
import { useAllowedVersion } from '../../stores/consent.ts';
import { allSaved } from '../../stores/documents.ts';
import type { TypeReference } from '../../stores/navigation.ts';
import { useBlockSchema } from '../../stores/schemas.ts';
import { type Loaded, useLoaded } from '../../stores/use-loaded.ts';

const PROVIDER_KINDS = ['resource', 'data', 'ephemeral', 'provider'] as const;

export function typeOf(block: Block): TypeReference | undefined {
  const kind = PROVIDER_KINDS.find((each) => each === block.type);
  const type = block.labels[0]?.value;
  const provider = providerNameOf(block);
  return kind && type && provider ? { provider, kind, type } : undefined;
}

/** From the block's provider, from the module that it calls, or from the language. */
export function useFormSchema(block: Block): Loaded<BlockSchema> {
  const type = typeOf(block);
  const provided = useBlockSchema(type);
  const name = block.type === 'module' ? block.labels[0]?.value : undefined;
  const key = JSON.stringify([name, stringArgument(block, 'source'), useAllowedVersion()]);
  const called = useLoaded(name && key, async () => {
    await allSaved();
    return call('moduleSchema', name ?? '');
  });
  return type ? provided : { value: called.value ?? languageSchemaOf(block) };
}
