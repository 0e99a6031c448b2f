import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { CallLog } from '../../electron/workbench/calls/call-log.ts';
import { Rebuilds } from '../../electron/workbench/session/debugging/rebuilds.ts';
import { OpenWorkspace } from '../../electron/workbench/session/open-workspace.ts';
import { temporaryFolder } from '../support/folders.ts';
import { labEnv, providerBinary } from '../support/lab.ts';

const eventually = (look) => expect.poll(look, { timeout: 60_000 });

test('a development override that is rebuilt during an apply restarts only after it', async () => {
  const builds = temporaryFolder();
  const binary = path.join(builds, 'terraform-provider-time');
  const build = () => {
    fs.rmSync(binary, { force: true });
    fs.copyFileSync(providerBinary('time'), binary);
  };
  build();
  const settings = temporaryFolder({
    tfrc: `provider_installation {\n dev_overrides {\n "hashicorp/time" = "${builds}"\n }\n}\n`,
  });
  const calls = new CallLog();
  const workspace = new OpenWorkspace({
    folder: temporaryFolder({ 'main.tf': 'resource "time_sleep" "a" { create_duration = "1h" }\n' }),
    env: { ...labEnv(), TF_CLI_CONFIG_FILE: path.join(settings, 'tfrc') },
    calls,
    mayRun: () => true,
    emit: () => undefined,
  });
  onTestFinished(() => workspace.close());
  const told: object[] = [];
  const rebuilds = new Rebuilds(workspace, (rebuild) => told.push(rebuild));
  const news = () => (rebuilds.look(), told);
  const running = () => calls.summaries().filter(({ status }) => status === 'running');

  const applying = workspace.apply({ planId: (await workspace.plan({}))!.id });
  await eventually(() => (news(), running())).toMatchObject([{ method: 'applyResourceChange' }]);
  build();
  await eventually(news).toMatchObject([{ name: 'time', status: 'waiting' }]);
  expect(running()).toHaveLength(1);

  workspace.cancel();
  await applying;
  await eventually(news).toMatchObject([{ status: 'waiting' }, { status: 'restarted', changes: '[]' }]);
});
