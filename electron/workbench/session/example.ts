import fs from 'node:fs/promises';
import path from 'node:path';
import { locateProvider, type ProviderSearch } from '../../catalog/locate.ts';
import { parseProviderAddress } from '../../common/addresses/provider.ts';
import { type Requirement, requirementsOf, withRequirement } from '../../common/forms/requirements.ts';
import { Documents } from '../../workspace/documents.ts';
import { couldMean } from '../provider-requirements.ts';

const requirementsIn = async (documents: Documents): Promise<Requirement[]> =>
  requirementsOf(await documents.parse());

/** Whether an address is that of one of the example's providers, in a public registry. */
export async function isOfExample(from: string, address: string): Promise<boolean> {
  const wanted = parseProviderAddress(address);
  const requirements = await requirementsIn(new Documents({ folder: from }));
  return requirements.some((each) => wanted && each.address && couldMean(each.address, wanted));
}

/** A provider that is on the machine is named with its host, so that either CLI takes that same package. */
export async function copyExample(from: string, search: ProviderSearch): Promise<void> {
  // Copied by content: the installed files may be read-only.
  for (const name of await fs.readdir(from))
    await fs.writeFile(path.join(search.folder, name), await fs.readFile(path.join(from, name)));
  const documents = new Documents(search);
  for (const { name, address } of await requirementsIn(documents)) {
    const found =
      address && (await locateProvider({ address, constraints: [] }, search).catch(() => undefined));
    if (found) await documents.change((current) => withRequirement(current, name, found.address));
  }
}
