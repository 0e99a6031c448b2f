import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { temporaryFolder } from '../support/folders.ts';

export function executableFile(content) {
  const file = path.join(temporaryFolder(), 'terraform-provider-example');
  fs.writeFileSync(file, content, { mode: 0o755 });
  return file;
}

export const shellScript = (body) => executableFile(`#!/bin/sh\n${body}\n`);

/** A folder that is short enough for sockets, wherever the tests' own folders are. */
export function socketParent() {
  const folder = fs.mkdtempSync('/tmp/pwb-test-');
  onTestFinished(() => fs.rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** The command lines of the running processes whose group or command line fits. */
export function runningProcesses({ group, mentioning }) {
  return execFileSync('ps', ['-Aww', '-o', 'pgid=,stat=,args='], { encoding: 'utf8' })
    .split('\n')
    .map((line) => /^\s*(\d+)\s+([^Z\s]\S*)\s+(.*)/.exec(line))
    .filter(
      (fields) => fields && (Number(fields[1]) === group || (mentioning && fields[3].includes(mentioning))),
    )
    .map((fields) => fields[3]);
}
