import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import net from 'node:net';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { parseReattach, reattachJson } from '../../electron/common/attach/reattach.ts';
import { impliedType } from '../../electron/common/schema/implied-type.ts';
import { objectValue } from '../../electron/common/values/value.ts';
import { openWorkspace } from '../../electron/index.ts';
import { valueFromPlain } from '../../electron/library/from-plain.ts';
import { blankRequest } from '../../electron/plugin/codec/blank.ts';
import { sendCall, wireOf } from '../../electron/plugin/send.ts';
import { startProvider } from '../../electron/plugin/start.ts';
import { CallLog } from '../../electron/workbench/calls/call-log.ts';
import { Project } from '../../electron/workbench/project.ts';
import { temporaryFolder } from '../support/folders.ts';
import { labEnv } from '../support/lab.ts';
import { pwb } from '../support/pwb.ts';
import { debugProvider } from './debugging.testing.ts';

const eventually = (look) => expect.poll(look, { timeout: 60_000 });

async function debugged(type) {
  const provider = await debugProvider(type);
  onTestFinished(provider.stop);
  return provider;
}

async function listening(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return `127.0.0.1:${server.address().port}`;
}

const stateIn = (folder) => JSON.parse(fs.readFileSync(path.join(folder, 'terraform.tfstate'), 'utf8'));

test('pwb uses an attached provider whatever is installed or locked, and leaves it running', async () => {
  const random = await debugged('random');
  const folder = temporaryFolder({
    'main.tf': `terraform {\n required_providers {\n random = { source = "hashicorp/random", version = "99.0.0" }\n }\n}\nresource "random_pet" "a" {}\n`,
    '.terraform.lock.hcl':
      'provider "registry.opentofu.org/hashicorp/random" {\n version = "1.0.0"\n hashes = ["h1:wrong="]\n}\n',
  });
  const cache = temporaryFolder();
  const run = (...args) =>
    pwb(folder, args, { env: { ...random.env, PWB_PLUGIN_PATH: '', XDG_CACHE_HOME: cache } });

  expect(await run('apply', '.', '--auto-approve')).toMatchObject({ status: 0 });
  expect(stateIn(folder).resources[0].provider).toBe('provider["registry.opentofu.org/hashicorp/random"]');
  expect((await run('schema', 'hashicorp/random')).stdout).toContain('random_pet');
  const [listed] = JSON.parse((await run('providers', '.', '--json')).stdout).requirements;
  expect(listed).toMatchObject({ status: 'found', attached: { pid: random.child.pid, network: 'unix' } });
  expect(fs.readdirSync(cache)).toEqual([]);
  expect(random.isRunning()).toBe(true);

  await random.stop();
  const { status, stderr } = await run('plan', '.');
  expect(status).toBe(1);
  expect(stderr).toContain('The attached provider is gone');
});

test('a variable that cannot be read is refused, and a namesake is not passed over in silence', async () => {
  const folder = temporaryFolder({ 'main.tf': 'resource "random_pet" "a" {}\n' });
  const validate = (value) => pwb(folder, ['validate', '.'], { env: { TF_REATTACH_PROVIDERS: value } });
  expect(await validate('{"random":')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('Invalid TF_REATTACH'),
  });
  const other = reattachJson([
    { source: 'acme/random', protocol: 5, network: 'unix', address: path.join(folder, 'socket'), pid: 0 },
  ]);
  expect(await validate(other)).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('does not serve'),
  });
});

test('aliases take turns in one process, and each call reaches its own server', async () => {
  const restapi = await debugged('restapi');
  const account = async () => {
    const objects = new Map<string, string>();
    const answer = async (request, response) => {
      const body = await text(request);
      if (request.method === 'POST') objects.set(JSON.parse(body).id, body);
      const found = body || objects.get(path.basename(request.url!));
      response.writeHead(found ? 200 : 404).end(found);
    };
    const address = await listening(http.createServer((request, response) => void answer(request, response)));
    return { objects, address };
  };
  const accounts = { east: await account(), west: await account() };
  const blocks = Object.entries(accounts).map(
    ([alias, { address }]) => `
provider "restapi" {
  alias                = "${alias}"
  uri                  = "http://${address}"
  write_returns_object = true
}
resource "restapi_object" "${alias}" {
  provider = restapi.${alias}
  count    = 4
  path     = "/things"
  data     = jsonencode({ id = "${alias}\${count.index}" })
}`,
  );
  const folder = temporaryFolder({ 'main.tf': blocks.join('\n') });
  const env = {
    ...labEnv(),
    TF_REATTACH_PROVIDERS: restapi.env.TF_REATTACH_PROVIDERS.replace(/^\{"[^"]+"/, '{"restapi"'),
  };
  const workspace = await openWorkspace(folder, { env });
  onTestFinished(() => workspace.close());

  const plan = await workspace.plan();
  expect(JSON.stringify(plan.diagnostics)).toContain('serves several provider configurations');
  await workspace.apply(plan);
  for (const [alias, { objects }] of Object.entries(accounts))
    expect([...objects.keys()].sort()).toEqual([0, 1, 2, 3].map((index) => alias + index));
  expect((await pwb(folder, ['plan', '.', '--detailed-exitcode'], { env })).status).toBe(0);
});

test('cancelling stops the call and not the process, which serves the next run', async () => {
  const time = await debugged('time');
  const folder = temporaryFolder({ 'main.tf': 'resource "time_sleep" "a" { create_duration = "1h" }\n' });
  const calls = new CallLog();
  const project = new Project({ folder, env: { ...labEnv(), ...time.env }, calls });
  onTestFinished(() => project.close());
  const cancel = new AbortController();
  const applying = project.apply(await project.plan(), { signal: cancel.signal });
  await eventually(() => calls.summaries().at(-1)?.method).toBe('applyResourceChange');
  await sleep(100);
  cancel.abort();
  expect((await applying).cancelled).toBe(true);

  fs.writeFileSync(path.join(folder, 'main.tf'), 'resource "time_sleep" "b" { create_duration = "1ms" }\n');
  expect((await project.apply(await project.plan())).diagnostics).toEqual([]);
  await project.pool.processes.stop(() => true);
  await project.close();
  expect(time.isRunning()).toBe(true);
});

test('a paused process is waited for, also on a port, and its end is explained', async () => {
  const random = await debugged('random');
  const [own] = parseReattach(random.printed);
  const address = await listening(
    net.createServer((socket) => {
      const far = net.connect(own!.address).on('error', () => undefined);
      socket
        .on('error', () => undefined)
        .pipe(far)
        .on('close', () => socket.destroy())
        .pipe(socket);
    }),
  );
  const options = {
    path: address,
    cwd: '.',
    attached: { ...own!, network: 'tcp' as const, address },
    handshakeTimeoutMs: 10,
  };
  random.child.kill('SIGSTOP');
  const starting = startProvider(options);
  await expect(startProvider({ ...options, signal: AbortSignal.timeout(200) })).rejects.toThrow('Cancelled');
  random.child.kill('SIGCONT');
  const provider = await starting;
  expect(provider.schema.types.resource.has('random_pet')).toBe(true);

  await random.stop();
  await provider.exited;
  await expect(provider.getMetadata({})).rejects.toThrow('The attached provider is gone');
});

test('a composed Stop leaves the process of use to others, streams included', async () => {
  const local = await debugged('local');
  const options = { path: '', cwd: '.', attached: parseReattach(local.printed)[0] };
  const [composer, other] = await Promise.all([startProvider(options), startProvider(options)]);
  onTestFinished(() => Promise.all([composer.close(), other.close()]).then(() => undefined));
  await other.configure({ config: objectValue([]) });
  for (const method of ['configureProvider', 'stopProvider'] as const) {
    const requests = [blankRequest(method, undefined, 5, composer.schema)];
    expect((await sendCall(wireOf(composer), composer.schema, { method, requests })).failure).toBeUndefined();
  }
  const typeName = 'local_command';
  const plain = { command: 'echo', arguments: ['streamed'], stdin: null, working_directory: null };
  const config = valueFromPlain('config', plain, impliedType(other.schema.types.action.get(typeName)!.block));
  const events: object[] = [];
  for await (const event of other.invokeAction({ typeName, config })) events.push(event);
  expect(events).toMatchObject([
    { message: expect.stringContaining('streamed') },
    { kind: 'completed', diagnostics: [] },
  ]);
});
