import fs from 'node:fs/promises';
import { fail } from '../common/values/diagnostics.ts';
import { STATE_LIMITS } from './limits.ts';

const NEWLINE = 0x0a;
const BEFORE_A_VALUE = new Set(Buffer.from('[{,'));
const WAY_OUT =
  'OpenTofu and Terraform can still read it: go on with one of them, or use it to move some resources to another folder.';

function excessOfBytes(length: number): string | undefined {
  const [megabytes, limit] = [Math.ceil(length / 2 ** 20), STATE_LIMITS.megabytes];
  return megabytes > limit ? `${megabytes} MB, and a state of up to ${limit} MB can be read` : undefined;
}

export const excessOfValues = (): string =>
  `more than the ${STATE_LIMITS.values.toLocaleString('en')} JSON values that can be read`;

/** We print each value on a line of its own. */
function countValues(printed: Buffer): number {
  let count = 1;
  for (let end = printed.indexOf(NEWLINE); end > 0; end = printed.indexOf(NEWLINE, end + 1))
    if (BEFORE_A_VALUE.has(printed[end - 1] ?? 0)) count++;
  return count;
}

export const refuseAsTooLarge = (path: string, excess: string): never =>
  fail('The state file is too large', `${path} has ${excess}. It was left as it is. ${WAY_OUT}`);

export function checkStateLength(path: string, length: number): void {
  const excess = excessOfBytes(length);
  if (excess) refuseAsTooLarge(path, excess);
}

/** Refuses a file that is too large to read. Any other fault is for the reading to find. */
export async function checkStateSize(path: string): Promise<void> {
  checkStateLength(path, (await fs.stat(path).catch(() => undefined))?.size ?? 0);
}

/** Says so at once if the state that we have just written is one that we will refuse to read. */
export function checkSavedSize(path: string, printed: Buffer): void {
  const { values } = STATE_LIMITS;
  const excess =
    excessOfBytes(printed.length) ??
    (printed.length > values && countValues(printed) > values ? excessOfValues() : undefined);
  if (excess)
    fail(
      'The state is saved, but has grown too large for Provider Workbench',
      `Every result is in ${path}, which now has ${excess}. ${WAY_OUT}`,
    );
}
