import path from 'node:path';
import { _electron, type ElectronApplication, type Locator, type Page } from '@playwright/test';
import { projectRoot } from '../../scripts/setup/locations.ts';
import { electronBinary, electronFlags, labEnv } from '../support/lab.ts';

export interface LaunchOptions {
  /** Holds the settings and scratch workspaces. Launching with the same one again is a restart. */
  readonly home: string;
  readonly cwd?: string;
  readonly env?: Record<string, string>;
}

export interface Workbench {
  readonly app: ElectronApplication;
  readonly page: Page;
}

export const scratchRootIn = (home: string): string =>
  path.join(home, 'data', 'provider-workbench', 'scratch');

/** Starts the built app as a user would, with these arguments. */
export async function launchWorkbench(
  args: readonly string[],
  { home, cwd, env }: LaunchOptions,
): Promise<Workbench> {
  const app = await _electron.launch({
    executablePath: electronBinary,
    args: [...electronFlags(), projectRoot, ...args],
    cwd,
    env: {
      ...labEnv(),
      HOME: home,
      XDG_CONFIG_HOME: path.join(home, 'config'),
      XDG_DATA_HOME: path.join(home, 'data'),
      XDG_CACHE_HOME: path.join(home, 'cache'),
      ...env,
    },
  });
  const workbench = { app, page: await app.firstWindow() };
  await answerQuestions(workbench, 'decline');
  return workbench;
}

export const field = (page: Page, name: string): Locator => page.getByLabel(name, { exact: true });

export function button(scope: Page | Locator, name: string | RegExp): Locator {
  return scope.getByRole('button', { name, exact: true });
}

interface Reply {
  readonly result?: unknown;
  readonly failure?: readonly { readonly summary: string }[];
}

/** In the page, where `ask` runs. */
declare const workbench: { call(method: string, request: unknown): Promise<Reply> };

/** Calls the main process as the page would. */
export const ask = (page: Page, method: string, request?: unknown): Promise<Reply> =>
  page.evaluate(([name, given]) => workbench.call(name, given), [method, request] as const);

export function goTo(page: Page, screen: string): Promise<void> {
  return page.getByRole('navigation').getByRole('link', { name: screen }).click();
}

export async function openBlock(page: Page, name: string): Promise<void> {
  await goTo(page, 'Workspace');
  await page.getByRole('option').getByText(name, { exact: true }).click();
}

export async function pick(page: Page, menu: string | RegExp, item: string): Promise<void> {
  await button(page, menu).click();
  await page.getByRole('menuitem', { name: item }).click();
}

export async function addType(page: Page, type: string): Promise<void> {
  await field(page, 'Search types').fill(type);
  await page.getByRole('listbox', { name: 'Types' }).getByText(type, { exact: true }).first().click();
  await button(page, 'Add to workspace').click();
}

/** Native dialogs cannot be driven, so the next ones answer with this path. */
export async function answerDialogsWith({ app }: Workbench, chosen: string): Promise<void> {
  await app.evaluate(({ dialog }, file) => {
    dialog.showOpenDialog = () => Promise.resolve({ canceled: false, filePaths: [file] });
  }, chosen);
}

/** In the main process, where `answerQuestions` keeps them. */
declare const global: { questions?: string[] };

/** The native questions from now on get this answer. Until a test says otherwise, they are declined. */
export async function answerQuestions({ app }: Workbench, answer: 'accept' | 'decline'): Promise<void> {
  await app.evaluate(
    ({ dialog }, response) => {
      dialog.showMessageBox = (_window: unknown, options?: Electron.MessageBoxOptions) => {
        (global.questions ??= []).push(`${options?.message}\n${options?.detail}`);
        return Promise.resolve({ response, checkboxChecked: false });
      };
    },
    Number(answer === 'accept'),
  );
}

/** The text of each since the last call. */
export const questionsAsked = ({ app }: Workbench): Promise<string[]> =>
  app.evaluate(() => global.questions?.splice(0) ?? []);
