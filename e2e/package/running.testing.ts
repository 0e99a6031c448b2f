// The package's fuses shut out Node's inspector, through which the window tests drive the app.
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { chromium, type Page } from '@playwright/test';
import type { Command } from '../../scripts/setup/commands.ts';
import { labEnv } from '../support/lab.ts';
import { test as base, expect } from '../window/window.testing.ts';
import { withoutCheckout } from './npm.testing.ts';

interface Running {
  readonly child: ChildProcess;
  readonly page: Page;
  /** Quits as the menu does, and gives the exit status. */
  quit(): Promise<number>;
}

export const strangersEnv = (): Record<string, string> => ({
  ...labEnv(),
  PATH: withoutCheckout(process.env.PATH),
});

/** The parent and the command line of a process, unless it has ended. */
function statusOf(pid: string) {
  try {
    const [state, parent] = fs.readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1)!.split(' ');
    const command = fs.readFileSync(`/proc/${pid}/cmdline`, 'utf8').replaceAll('\0', ' ');
    return state === 'Z' ? [] : [{ pid: Number(pid), parent: Number(parent), command }];
  } catch {
    return [];
  }
}

export function descendantsOf(root: number): { pid: number; command: string }[] {
  const all = fs.readdirSync('/proc').flatMap((name) => (/^\d+$/.test(name) ? statusOf(name) : []));
  const below = (pid: number) =>
    all.filter(({ parent }) => parent === pid).flatMap((child) => [child, ...below(child.pid)]);
  return below(root);
}

export const stillRunning = (processes: { pid: number }[]) =>
  processes.flatMap(({ pid }) => statusOf(String(pid)));

function debuggingAddress(child: ChildProcess): Promise<string> {
  return new Promise((resolve, reject) => {
    let printed = '';
    child.stderr!.on('data', (chunk) => {
      printed += chunk;
      const address = /DevTools listening on (ws:\S+)\s/.exec(printed)?.[1];
      if (address) resolve(address);
    });
    child.on('error', reject).on('close', () => reject(new Error(`No window opened:\n${printed}`)));
  });
}

export const test = base.extend<{
  start: (command: Command, options?: { cwd?: string; env?: NodeJS.ProcessEnv }) => Promise<Running>;
}>({
  start: async ({ home }, use) => {
    const children: ChildProcess[] = [];
    const errors: string[] = [];
    await use(async ([program, ...args], { cwd = home, env } = {}) => {
      const own = ['config', 'data', 'cache'].map((name) => [
        `XDG_${name.toUpperCase()}_HOME`,
        path.join(home, name),
      ]);
      const child = spawn(program, [...args, '--remote-debugging-port=0'], {
        cwd,
        env: { ...strangersEnv(), HOME: home, ...Object.fromEntries(own), ...env },
        stdio: ['ignore', 'ignore', 'pipe'],
        detached: true,
      });
      children.push(child);
      const browser = await chromium.connectOverCDP(await debuggingAddress(child));
      const [context] = browser.contexts();
      const page = context.pages()[0] ?? (await context.waitForEvent('page'));
      page.setDefaultTimeout(60_000);
      page.on('pageerror', (error) => errors.push(error.message));
      const quit = async () => {
        const exited = once(child, 'exit');
        // The app may be gone before it answers.
        (await browser.newBrowserCDPSession()).send('Browser.close').catch(() => undefined);
        return (await exited)[0];
      };
      return { child, page, quit };
    });
    for (const { pid, exitCode, signalCode } of children)
      if (pid && exitCode === null && signalCode === null) process.kill(-pid, 'SIGKILL');
    expect(errors).toEqual([]);
  },
});
