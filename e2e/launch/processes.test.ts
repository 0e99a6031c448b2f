import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { LaunchProfiles } from '../../electron/catalog/launch-profiles.ts';
import { memoryOf } from '../../electron/plugin/process/memory.ts';
import { startProvider } from '../../electron/plugin/start.ts';
import { CallLog } from '../../electron/workbench/calls/call-log.ts';
import { IDLE_LIMITS_MS } from '../../electron/workbench/process-table.ts';
import { Project } from '../../electron/workbench/project.ts';
import { shellScript } from '../plugin/processes.testing.ts';
import { compiledFixture, requireFixture } from '../support/fixture.ts';
import { temporaryFolder } from '../support/folders.ts';
import { labEnv, providerBinary } from '../support/lab.ts';
import { addressOf } from './launch.testing.ts';

const RANDOM = addressOf('registry.terraform.io/hashicorp/random');
const PET = 'resource "random_pet" "a" {}';

function open(text: string, binary = providerBinary('random'), { address = RANDOM, env = labEnv() } = {}) {
  const profiles = new LaunchProfiles({ XDG_CONFIG_HOME: temporaryFolder() });
  const project = new Project({
    folder: temporaryFolder({ 'main.tf': text }),
    env,
    profiles,
    calls: new CallLog(),
    substitute: () => ({ path: binary, address, origin: 'opened' }),
    // As the window does.
    onProvidersChanged: () => void project.providers().catch(() => undefined),
  });
  onTestFinished(() => project.close());
  const { processes } = project.pool;
  const all = () => processes.views(false);
  const running = async () => (await all()).filter(({ ending }) => !ending);
  return { project, live: project.goLive(), profiles, processes, all, running };
}

test('one that died or was idle starts again on the next use, but never for the preview', async () => {
  const { project, live, processes, all, running } = open(PET);
  const roles = async () => (await running()).map(({ role }) => role).sort();
  const preview = () => live.preview({ address: 'random_pet.a', replace: [] });
  await project.validate();
  const [first] = await running();
  expect(first).toMatchObject({ provider: 'hashicorp/random', protocol: 5, role: 'validation' });
  process.kill(first.pid, 'SIGKILL');
  await expect.poll(all).toMatchObject([{ ending: { cause: 'crashed', how: 'was ended by SIGKILL' } }]);

  await project.plan();
  expect(await project.validate()).toEqual([]);
  expect(await roles()).toEqual(['preview', 'validation']);
  await processes.stopIdle();
  expect(await roles()).toHaveLength(2);
  await processes.stopIdle(Date.now() + IDLE_LIMITS_MS.validation);
  expect(await roles()).toEqual(['preview']);
  expect(await preview()).toMatchObject({ complete: true });

  await processes.stopIdle(Date.now() + IDLE_LIMITS_MS.preview);
  expect(await preview()).toMatchObject({ complete: false, gaps: [{ kind: 'ended' }] });
  expect(await project.validate()).toEqual([]);
  expect(await roles()).toEqual(['validation']);
});

test('one that crashes at once is started once for each use', async () => {
  const starts = path.join(temporaryFolder(), 'starts');
  const { project, processes, all } = open(
    PET,
    shellScript(`printf x >> '${starts}'; echo 'panic: no' >&2; exit 2`),
  );
  expect(await project.validate()).toMatchObject([{ detail: expect.stringContaining('panic: no') }]);
  const [{ id, ending }] = await all();
  expect([ending?.cause, processes.log(id)[0].text]).toEqual(['crashed', 'panic: no']);
  await project.close();
  expect(fs.readFileSync(starts, 'utf8')).toBe('x');
});

test('a changed profile makes a plan stale, and its log level shows in the log', async () => {
  const { project, profiles, processes, running } = open(PET);
  const plan = await project.plan();
  expect(await running()).toMatchObject([{ logLines: 0 }]);
  await profiles.save(RANDOM, { variables: [], logLevel: 'trace' });
  await expect(project.apply(plan)).rejects.toThrow('The launch profile');
  await project.validate();
  const { id } = (await running()).find(({ role }) => role === 'validation')!;
  await expect
    .poll(() => processes.log(id))
    .toContainEqual(
      expect.objectContaining({
        level: 'trace',
        text: expect.stringContaining('tf_resource_type=random_pet'),
      }),
    );
});

test('a log shows neither what the schema calls sensitive nor credentials of the environment', async () => {
  const chatty = shellScript(
    `echo "[WARN] $MY_TOKEN and my private text" >&2\nexec '${providerBinary('local')}'`,
  );
  const { project, processes, running } = open(
    'resource "local_sensitive_file" "a" {\n  filename = "a"\n  content = "my private text"\n}',
    chatty,
    {
      address: addressOf('registry.terraform.io/hashicorp/local'),
      env: { ...labEnv(), MY_TOKEN: 'inherited-token' },
    },
  );
  await project.validate();
  expect(processes.log((await running())[0].id)[0].text).toBe('(sensitive) and (sensitive)');
});

test("a profile's variables choose the cached schema", async () => {
  const { binary, env } = compiledFixture();
  const address = addressOf('example.test/pwb/fixture');
  const { project, profiles, running } = open(requireFixture(), binary, { address, env });
  const typesWith = async (variables) => {
    await profiles.save(address, { variables });
    return (await project.providers())[0].schema!.types.resource.size;
  };
  const usual = await typesWith([]);
  expect(await typesWith([{ name: 'FIXTURE_GENERATED_TYPES', value: '2' }])).toBe(usual + 2);
  expect(await typesWith([])).toBe(usual);
  await expect.poll(running).toEqual([]);
});

test("memory counts a wrapper script's children", async () => {
  const provider = await startProvider({
    path: shellScript(`'${providerBinary('random')}'`),
    cwd: '/',
    env: labEnv(),
  });
  onTestFinished(() => provider.close());
  // The shell alone takes about 2 MB.
  expect((await memoryOf([provider.pid])).get(provider.pid)).toBeGreaterThan(8 * 2 ** 20);
});

test.each([
  ['3.9.0', false],
  ['3.1.0', true],
])('random %s keeps a long TMPDIR, through a link: %s', async (version, isLinked) => {
  const [TMPDIR, cwd] = [path.join(temporaryFolder(), 'long '.repeat(30)), temporaryFolder()];
  fs.mkdirSync(TMPDIR);
  const script = shellScript(`printf %s "$TMPDIR" > seen\nexec '${providerBinary('random', version)}'`);
  const provider = await startProvider({ path: script, cwd, env: { ...labEnv(), TMPDIR } });
  const seen = fs.readFileSync(path.join(cwd, 'seen'), 'utf8');
  expect([seen !== TMPDIR, fs.realpathSync(seen)]).toEqual([isLinked, TMPDIR]);
  process.kill(provider.pid, 'SIGKILL');
  await provider.exited;
  expect(fs.readdirSync(TMPDIR)).toEqual([]);
});
