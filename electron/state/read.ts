import { isUtf8 } from 'node:buffer';
import { createHash } from 'node:crypto';
import type { JsonObject } from '../common/json/json.ts';
import { parseJson, TooManyValuesError } from '../common/json/parse.ts';
import { fail } from '../common/values/diagnostics.ts';
import { STATE_VERSION, StateDocument } from './document.ts';
import { asCount, asObject, malformed, MAX_STATE_DEPTH } from './fields.ts';
import { STATE_LIMITS } from './limits.ts';
import { backupPath } from './paths.ts';
import { checkStateLength, excessOfValues, refuseAsTooLarge } from './size.ts';

export const fingerprintOf = (bytes: Uint8Array | string): string =>
  createHash('sha256').update(bytes).digest('hex');

const UTF16_STARTS = ['fffe', 'feff', '7b00', '007b'];

function refuseOldVersion(path: string, version: string): never {
  return fail(
    `State version ${version} is not supported`,
    `${path} is from Terraform 0.11 or earlier. Upgrade it to version ${STATE_VERSION} with "tofu apply -refresh-only" or "terraform apply -refresh-only".`,
  );
}

function checkEncoding(bytes: Buffer, path: string): void {
  if (UTF16_STARTS.includes(bytes.toString('hex', 0, 2))) {
    fail(
      'The state file is UTF-16',
      `${path} must be UTF-8. A redirection in PowerShell writes UTF-16: convert it.`,
    );
  }
  if (bytes.toString('latin1', 0, 7) === 'tfstate') refuseOldVersion(path, '0');
  if (bytes.toString('hex', 0, 3) === 'efbbbf') malformed('it starts with a byte order mark');
  if (!isUtf8(bytes)) malformed('it is not UTF-8 text');
}

function checkVersion(top: JsonObject, path: string): void {
  if (top.has('encrypted_data') || top.has('encryption_version')) {
    fail(
      'The state is encrypted',
      `${path} uses OpenTofu's state encryption, which is not supported. Use OpenTofu for this workspace, or decrypt the state with it.`,
    );
  }
  const version = asCount(top.get('version') ?? malformed('it has no "version"'), '"version"');
  if (version < STATE_VERSION) refuseOldVersion(path, String(version));
  if (version > STATE_VERSION) {
    fail(
      `State version ${version} is not supported`,
      `${path} is in a newer format than version ${STATE_VERSION}. Use the program that wrote it.`,
    );
  }
}

/** Only a file without any bytes is an empty state. Throws `DiagnosticError`; `path` is for its message. */
export function readState(bytes: Buffer, path: string): StateDocument {
  if (bytes.length === 0) return new StateDocument();
  checkStateLength(path, bytes.length);
  try {
    checkEncoding(bytes, path);
    const top = asObject(parseJson(bytes.toString(), MAX_STATE_DEPTH, STATE_LIMITS.values), 'its content');
    checkVersion(top, path);
    return new StateDocument(top);
  } catch (error) {
    if (error instanceof TooManyValuesError) refuseAsTooLarge(path, excessOfValues());
    if (!(error instanceof SyntaxError)) throw error;
    return fail(
      'The state file is corrupt',
      `${path} cannot be read: ${error.message}. It was left as it is. Repair it, or restore an earlier state such as ${backupPath(path)}.`,
    );
  }
}
