import path from 'node:path';
import { attachedNamed } from '../catalog/attached.ts';
import { identifyBinary, type ProviderBinary } from '../catalog/binary.ts';
import { isFile } from '../catalog/files.ts';
import { locateProvider } from '../catalog/locate.ts';
import { executableOf } from '../catalog/packages.ts';
import { parseProviderAddress } from '../common/addresses/provider.ts';

/** The path of an executable or a packed provider; or with `--plugin-dir`, `SOURCE[@VERSION]`. */
export async function binaryArgument(
  given: string,
  pluginDirs: readonly string[] | undefined,
): Promise<ProviderBinary> {
  if (await isFile(given)) return identifyBinary(await executableOf(path.resolve(given), process.env));
  const attached = await attachedNamed(given, process.env);
  if (attached) return attached;
  const [source = '', ...constraints] = given.split('@');
  const address = pluginDirs ? parseProviderAddress(source) : undefined;
  const [folder] = pluginDirs ?? [];
  // Not from the current folder, whose lock file would rule other versions out.
  return address && folder
    ? locateProvider({ address, constraints }, { folder, pluginDirs })
    : identifyBinary(given);
}
