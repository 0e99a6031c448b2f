// Lints a made-up tree with the project's configuration, to show that each layer rule fires and no more.
import fs from 'node:fs';
import path from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { temporaryFolder } from '../e2e/support/folders.ts';
import { capture, packageCommand } from './setup/commands.ts';
import { projectRoot } from './setup/locations.ts';

const restricted = 'no-restricted-imports';
const importing = (source, name = 'thing') => `export { ${name} } from '${source}';`;

const core = [
  'common',
  'plugin',
  'state',
  'workspace',
  'language',
  'catalog',
  'engine',
  'workbench',
  'library',
];
const layers = [...core, 'cli', 'app', 'preload'];
const mayImport = (from, to) =>
  from === 'preload' ? to === 'common' : core.includes(to) && layers.indexOf(to) < layers.indexOf(from);

// Folder, code, and the rule that it breaks, if any.
const cases = [
  ...layers.flatMap((from) => [
    ...layers
      .filter((to) => to !== from)
      .map((to) => [`electron/${from}`, importing(`../${to}/x.ts`), mayImport(from, to) ? '' : restricted]),
    [`electron/${from}`, importing('electron'), ['app', 'preload'].includes(from) ? '' : restricted],
    [`electron/${from}`, importing('../../renderer/x.ts'), restricted],
  ]),
  ['electron/state/deep', importing('../../engine/x.ts'), restricted],
  ['electron/state', `await import('../engine/x.ts');`, restricted],
  ['electron/engine', importing('../index.ts'), restricted],
  ['electron', importing('./workbench/x.ts'), ''],
  ['electron', importing('./cli/x.ts'), restricted],
  ['electron', importing('electron'), restricted],
  ['electron/app', importing('electron', 'ipcMain'), restricted],
  ['electron/common', importing('node:fs', 'readFile'), 'no-nodejs-modules'],
  ['electron/common', 'export const bytes = Buffer.alloc(1);', 'no-restricted-globals'],
  ['electron/common', 'export const title = document.title;', 'no-restricted-globals'],
  ['renderer', importing('../electron/common/values/x.ts'), ''],
  ['renderer', importing('./features/plan/x.ts'), ''],
  ['renderer', importing('../electron/engine/x.ts'), restricted],
  ['renderer', importing('electron'), restricted],
  ['renderer', importing('node:fs', 'readFile'), 'no-nodejs-modules'],
  ['renderer/components', importing('../features/plan/x.ts'), restricted],
  ['renderer/features/form', importing('../../components/x.ts'), ''],
  ['renderer/features/form', importing('../../../electron/common/values/x.ts'), ''],
  ['renderer/features/form', importing('../../../electron/engine/x.ts'), restricted],
  ['renderer/features/form', importing('../plan/x.ts'), restricted],
  ['renderer/features/form/fields', importing('../x.ts'), ''],
  ['renderer/features/form/fields', importing('../../plan/x.ts'), restricted],
  ['renderer', 'export function A(on: boolean): void { if (on) useState(); }', 'rules-of-hooks'],
  ['electron/engine', 'export const loose: any = 1;', 'no-explicit-any'],
  ['electron/engine', 'export function one() { return 1; }', 'explicit-module-boundary-types'],
  ['electron/engine', 'Promise.resolve();', 'no-floating-promises'],
].map(([folder, code, rule], index) => ({ file: `${folder}/case-${index}.ts`, code, rule }));

cases.push(
  { file: 'electron/app/ipc.ts', code: importing('electron', 'ipcMain'), rule: '' },
  { file: 'electron/common/a.test.ts', code: `${importing('../engine/x.ts')} import 'node:fs';`, rule: '' },
  { file: 'electron/engine/hen.ts', code: `import './egg.ts';`, rule: 'no-cycle' },
  { file: 'electron/engine/egg.ts', code: `import './hen.ts';`, rule: 'no-cycle' },
);

let findings;

beforeAll(async () => {
  const folder = temporaryFolder({
    '.oxlintrc.json': fs.readFileSync(path.join(projectRoot, '.oxlintrc.json')),
    ...Object.fromEntries(cases.map(({ file, code }) => [file, code])),
  });
  const { stdout } = await capture(packageCommand('oxlint', 'oxlint', '--type-aware', '--format=json'), {
    cwd: folder,
    env: {
      ...process.env,
      PATH: [path.join(projectRoot, 'node_modules/.bin'), process.env.PATH].join(path.delimiter),
    },
  });
  findings = JSON.parse(stdout).diagnostics;
}, 60_000);

test.each(cases)('$file: $code', ({ file, rule }) => {
  const broken = findings
    .filter(({ filename }) => filename === file)
    .map(({ code }) => /\((.*)\)/.exec(code)[1]);
  expect(broken).toEqual(rule ? [rule] : []);
});
