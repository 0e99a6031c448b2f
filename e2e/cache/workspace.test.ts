import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { loadSchema } from '../../electron/catalog/load-schema.ts';
import { Project } from '../../electron/workbench/project.ts';
import { generatedTypeName } from '../fixture-provider/generated-types.ts';
import { fixtureBinary, fixturePluginDir, requireFixture } from '../support/fixture.ts';
import { temporaryFolder } from '../support/folders.ts';
import { cachedFixture } from './cache.testing.ts';

/** A workspace whose provider is in the cache, with no generated types. */
async function workspace(options, settings) {
  const fixture = cachedFixture(0, settings);
  const mirror = temporaryFolder();
  const link = path.join(mirror, path.relative(fixturePluginDir, fixtureBinary()));
  fs.mkdirSync(path.dirname(link), { recursive: true });
  fs.symlinkSync(fixture.binary, link);
  await loadSchema(fixture.request);
  fixture.remote.clearCalls();
  const folder = temporaryFolder({
    'main.tf': `${requireFixture()}resource "fixture_plain" "a" { name = "a" }\n`,
  });
  const project = new Project({ folder, env: fixture.env, pluginDirs: [mirror], ...options });
  onTestFinished(() => project.close());
  const knowsNewType = async () =>
    (await project.providers())[0].schema.types.resource.has(generatedTypeName(0));
  return { ...fixture, project, knowsNewType };
}

test.each([
  ['1', [0, 1, 1]],
  ['0', [1, 1, 2]],
])(
  'the schema call is skipped where allowed (optional: %s), but never by a plan to be applied',
  async (optional, expected) => {
    const { project, timesAsked } = await workspace({}, { FIXTURE_SCHEMA_CALL_OPTIONAL: optional });
    expect(await project.providers()).toMatchObject([{ running: false, problems: [] }]);
    expect(await project.validate()).toEqual([]);
    const asked = [timesAsked()];
    const plan = await project.plan();
    asked.push(timesAsked());
    expect((await project.apply(plan)).diagnostics).toEqual([]);
    expect([...asked, timesAsked()]).toEqual(expected);
  },
);

test('a plan is made against the schema of the running provider, and corrects the cache', async () => {
  const { project, request, setTypes, knowsNewType, timesAsked } = await workspace();
  setTypes(1);
  expect(await knowsNewType()).toBe(false);
  expect((await project.plan()).changes).toHaveLength(1);
  expect(await knowsNewType()).toBe(true);
  await project.close();
  expect((await loadSchema(request)).types.resource.has(generatedTypeName(0))).toBe(true);
  expect(timesAsked()).toBe(1);
});

test('a plan that is only shown trusts the cache, cannot be applied, and asks once it has failed', async () => {
  const { project, setTypes, timesAsked, knowsNewType } = await workspace();
  const shown = await project.planToShow();
  expect([shown.changes.length, timesAsked()]).toEqual([1, 0]);
  await expect(project.apply(shown)).rejects.toThrow('The plan cannot be applied');

  setTypes(1);
  const unused = `resource "${generatedTypeName(0)}" "new" {\n  provider = fixture\n  count = 0\n}\n`;
  fs.writeFileSync(path.join(project.folder, 'more.tf'), unused);
  expect((await project.planToShow()).changes).toHaveLength(1);
  expect([timesAsked(), await knowsNewType()]).toEqual([1, true]);

  fs.writeFileSync(path.join(project.folder, 'more.tf'), 'resource "fixture_absent" "a" {}\n');
  await expect(project.planToShow()).rejects.toThrow('fixture_absent');
});

test('with rechecking, every start notices a change: validation goes on, and an older plan is not applied', async () => {
  const { project, remote, setTypes, knowsNewType } = await workspace({ recheckSchemas: true });
  setTypes(1);
  expect(await project.validate()).toEqual([]);
  expect(await knowsNewType()).toBe(true);

  const plan = await project.plan();
  setTypes(0);
  const { diagnostics } = await project.apply(plan);
  expect(diagnostics.map(({ summary }) => summary)).toContain("The provider's schema has changed");
  expect(remote.ids()).toEqual([]);
  expect(await knowsNewType()).toBe(false);

  await project.validate();
  setTypes(1);
  await project.reloadSchemas();
  expect(await knowsNewType()).toBe(true);
});
