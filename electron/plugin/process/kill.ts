import { type ChildProcess, execFile } from 'node:child_process';
import path from 'node:path';

const TASKKILL_TIMEOUT_MS = 5000;

/** Ends a child and all that it started. It must lead a process group, where the system has those. */
export function killWithDescendants(child: ChildProcess, platform = process.platform): void {
  const { pid } = child;
  if (pid === undefined) return;
  if (platform !== 'win32') {
    try {
      process.kill(-pid, 'SIGKILL');
    } catch {
      // The group is empty.
      child.kill('SIGKILL');
    }
  } else if (child.exitCode === null && child.signalCode === null) {
    // Only while it runs: afterwards its id may be another program's.
    const taskkill = path.win32.join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', 'taskkill.exe');
    const options = { windowsHide: true, timeout: TASKKILL_TIMEOUT_MS };
    execFile(taskkill, ['/pid', String(pid), '/t', '/f'], options, () => child.kill());
  }
}
