// The built package, used by its name from a project of someone else's.
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { capture } from '../../scripts/setup/commands.ts';
import { projectRoot } from '../../scripts/setup/locations.ts';
import { labEnv, pluginDir, providerBinary } from '../support/lab.ts';
import { compile, consumer } from './consumer.testing.ts';

function run(code) {
  const env = {
    ...labEnv(),
    RANDOM_PROVIDER: providerBinary('random'),
    PLUGIN_DIR: pluginDir,
    NO_COLOR: '1',
  };
  return capture([process.execPath, 'main.js'], { cwd: consumer({ 'main.js': code }), env });
}

const examples = fs
  .readFileSync(path.join(projectRoot, 'docs/library.md'), 'utf8')
  .split(/^## /m)
  .flatMap((section) =>
    [...section.matchAll(/```js\n(.*?)```/gs)].map(([, code]) => [section.split('\n')[0], code]),
  );

test.each(examples)('the example under "%s" prints what it says', async (_, code) => {
  const stdout = [...code.matchAll(/\/\/ → (.*\n)/g)].map(([, line]) => line).join('');
  expect(stdout).not.toBe('');
  expect(await run(code)).toMatchObject({ status: 0, stdout, stderr: '' });
});

test('CommonJS can require it', async () => {
  const cwd = consumer({ 'main.cjs': "console.log(typeof require('provider-workbench').openProvider);" });
  expect(await capture([process.execPath, 'main.cjs'], { cwd })).toMatchObject({ stdout: 'function\n' });
});

const TYPED = `
  import { Decimal, openProvider, openWorkspace, type Plan, type Provider, unknown, WorkbenchError } from 'provider-workbench';

  const provider: Provider = await openProvider('binary', { signal: AbortSignal.timeout(1) });
  const request = { typeName: 't', config: { a: unknown, b: [1n, new Decimal('0.1')], c: undefined } };
  const { newState } = await provider.applyResourceChange({ ...request, ...(await provider.planResourceChange(request)) });
  await provider.planResourceChange({ typeName: 't', priorState: newState, config: null });
  for await (const { displayName } of provider.listResource({ typeName: 't' })) displayName.trim();
  const plan: Plan = await (await openWorkspace('folder')).plan({ mode: 'destroy' });
  export const failed = (error: unknown) => error instanceof WorkbenchError && plan.changes[0]?.after?.id === unknown;

  // @ts-expect-error An import needs an id or an identity.
  await provider.importObject({ typeName: 't' });
  // @ts-expect-error A date is not a value.
  await provider.configureProvider({ config: { at: new Date() } });
`;

test('the declarations check a strict consumer that has no other types installed', async () => {
  expect(await compile({ 'main.ts': TYPED })).toMatchObject({ status: 0, stdout: '' });
});
