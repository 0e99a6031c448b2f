import fs from 'node:fs/promises';
import path from 'node:path';
import { locateProvider, type ProviderSearch } from '../../catalog/locate.ts';
import { parsedFile } from '../../common/forms/outline.ts';
import { requirementsOf, withRequirement } from '../../common/forms/requirements.ts';
import { Documents } from '../../workspace/documents.ts';

/** A provider that is on the machine is named with its host, so that either CLI takes that same package. */
export async function copyExample(from: string, search: ProviderSearch): Promise<void> {
  // Copied by content: the installed files may be read-only.
  for (const name of await fs.readdir(from))
    await fs.writeFile(path.join(search.folder, name), await fs.readFile(path.join(from, name)));
  const documents = new Documents(search);
  const files = (await documents.read()).map(({ name, text }) => parsedFile(name, text));
  for (const { name, address } of requirementsOf(files)) {
    const found =
      address && (await locateProvider({ address, constraints: [] }, search).catch(() => undefined));
    if (found) await documents.change((current) => withRequirement(current, name, found.address));
  }
}
