// macOS and Windows mark what a browser downloaded, and may then refuse to run it without saying why.
import { execFile } from 'node:child_process';
import fs from 'node:fs/promises';
import { promisify } from 'node:util';

const ATTRIBUTE = 'com.apple.quarantine';
const TIMEOUT_MS = 2000;

/** Rejects if the file has no such mark. */
const readMark = (file: string, platform: NodeJS.Platform): Promise<unknown> =>
  platform === 'darwin'
    ? promisify(execFile)('/usr/bin/xattr', ['-p', ATTRIBUTE, file], { timeout: TIMEOUT_MS })
    : fs.readFile(`${file}:Zone.Identifier`);

/** A paragraph for a provider that did not start; empty unless it is marked. A signed one runs despite the mark. */
export async function quarantineAdvice(file: string, platform = process.platform): Promise<string> {
  if (platform !== 'darwin' && platform !== 'win32') return '';
  try {
    await readMark(file, platform);
  } catch {
    return '';
  }
  const [system, command] =
    platform === 'darwin'
      ? ['macOS', `in a terminal:\n  xattr -d ${ATTRIBUTE} '${file.replaceAll("'", `'\\''`)}'`]
      : ['Windows', `in PowerShell:\n  Unblock-File -LiteralPath '${file.replace(/['‘-‛]/g, '$&$&')}'`];
  return `\n\nThis file was downloaded, and ${system} may be keeping it from running. If you trust it, run this ${command}`;
}
