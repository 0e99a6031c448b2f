import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { loadConfiguration } from '../../electron/language/config/load.ts';
import { temporaryFolder } from '../support/folders.ts';
import { tofuInit, tofuOutput } from '../support/tofu.ts';

test('the state is found where OpenTofu put it, after -backend-config and in a named workspace', async () => {
  const folder = temporaryFolder({
    'main.tf': 'terraform {\nbackend "local" { workspace_dir = "spaces é" }\n}\noutput "o" { value = 1 }',
  });
  await tofuOutput(folder, ['init', '-backend-config=path=kept/here.tfstate']);
  for (const workspace of ['default', 'dev']) {
    await tofuOutput(folder, ['workspace', 'select', '-or-create', workspace]);
    await tofuOutput(folder, ['apply', '-auto-approve']);
    const { configuration, diagnostics } = await loadConfiguration({ folder, env: {} });
    expect([configuration.workspace, diagnostics]).toEqual([workspace, []]);
    expect(configuration.statePath).toContain(workspace === 'dev' ? 'spaces é' : 'kept');
    expect(fs.readFileSync(configuration.statePath, 'utf8')).toContain('"outputs"');
  }
});

test('path.module is what OpenTofu gives, for installed and linked modules', async () => {
  const library = temporaryFolder({ 'a/main.tf': 'output "path" { value = path.module }' });
  const folder = temporaryFolder({
    'main.tf': `module "installed" { source = "${library}//a" }
      module "linked" { source = "./link/a" }
      output "paths" { value = [module.installed.path, module.linked.path] }`,
  });
  fs.symlinkSync(path.relative(folder, library), path.join(folder, 'link'));
  expect((await loadConfiguration({ folder, env: {} })).diagnostics).toMatchObject([
    { summary: 'Module not installed' },
  ]);
  await tofuInit(folder);
  await tofuOutput(folder, ['apply', '-auto-approve']);
  const { configuration } = await loadConfiguration({ folder, env: {} });
  expect([...configuration.root.calls.values()].map(({ module }) => module.folder)).toEqual(
    JSON.parse(await tofuOutput(folder, ['output', '-json', 'paths'])),
  );
});
