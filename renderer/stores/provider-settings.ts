import { withBlock } from '../../electron/common/forms/rewrite.ts';
import { useDocuments, writeFile } from './documents.ts';
import { showBlock } from './navigation.ts';

/** Opens the form of `aws` or `aws.west`. A default configuration gets its block if it has none. */
export function showProviderSettings(configuration: string): void {
  const { files, outline } = useDocuments.getState();
  const address = `provider.${configuration}`;
  if (!configuration.includes('.') && !outline.some((entry) => entry.address === address))
    writeFile(withBlock(files, 'provider', [configuration]));
  showBlock(address, []);
}
