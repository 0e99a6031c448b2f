import path from 'node:path';
import { parseProviderAddress, type ProviderAddress } from '../common/addresses/provider.ts';
import { literalString } from '../common/syntax/literal.ts';
import { parseFile } from '../common/syntax/parse.ts';
import { DiagnosticError, fail, hasErrors, type SourceRange } from '../common/values/diagnostics.ts';
import { readIfPresent } from './files.ts';
import { parseVersion } from './versions.ts';

export const LOCK_FILE = '.terraform.lock.hcl';

export interface LockedProvider {
  readonly address: ProviderAddress;
  readonly version: string;
  readonly range: SourceRange;
}

/** The versions that a CLI's `init` settled on. */
export async function readLockFile(folder: string): Promise<LockedProvider[]> {
  const { body, diagnostics } = parseFile(
    (await readIfPresent(path.join(folder, LOCK_FILE))) ?? '',
    LOCK_FILE,
  );
  if (hasErrors(diagnostics)) throw new DiagnosticError(diagnostics);
  return body.blocks
    .filter(({ type }) => type === 'provider')
    .map((block) => {
      const address = parseProviderAddress(block.labels[0]?.value ?? '');
      const attribute = block.body.attributes.find(({ name }) => name === 'version');
      const version = (attribute && literalString(attribute.expression)) ?? '';
      if (!address?.host || !attribute || !parseVersion(version)) {
        fail('Invalid entry in the lock file', 'It needs a full provider address and a version.', {
          range: block.headerRange,
        });
      }
      return { address, version, range: attribute.range };
    });
}
