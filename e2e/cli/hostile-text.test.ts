import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { quoteString } from '../../electron/common/syntax/quote.ts';
import { ACTIVE_CHARACTER, HOSTILE } from '../fixture-provider/hostile.ts';
import { fixtureBinary, fixturePluginDir, fixtureWorkspace } from '../support/fixture.ts';
import { pwb } from '../support/pwb.ts';
import { tofu, tofuInit } from '../support/tofu.ts';

const text = quoteString(HOSTILE);
const FILE_NAME = 'HOSTILE\u001b[2J\u202e';

test('hostile text stays text in what pwb prints, and in the configuration that it writes', async () => {
  const { folder, env, remote } = fixtureWorkspace(`
resource "fixture_thing" "a" {
  for_each  = toset([${text}])
  name      = "a"
  value     = each.key
  tags      = { (each.key) = each.key }
  on_plan   = "warning"
  on_create = "warning"
}
output "o" { value = ${text} }
`);
  const hostileEnv = {
    ...env,
    FIXTURE_HOSTILE: '1',
    FIXTURE_SCHEMA_WARNING: '1',
    PWB_PLUGIN_PATH: fixturePluginDir,
  };
  const prints = async (status: number, ...args: string[]) => {
    const { stdout, stderr, ...ended } = await pwb(folder, args, { env: hostileEnv });
    expect(ended.status, `${args[0]}: ${stderr}`).toBe(status);
    expect(stdout + stderr, args[0]).toContain('HOSTILE');
    expect(stdout + stderr, args[0]).not.toMatch(ACTIVE_CHARACTER);
    return stdout;
  };

  await prints(1, FILE_NAME);
  await prints(0, 'schema', fixtureBinary());
  await prints(0, 'schema', fixtureBinary(), '--format', 'markdown');
  expect(JSON.parse(await prints(0, 'plan', '--json')).planned_values.outputs.o.value).toBe(HOSTILE);
  await prints(0, 'apply', '--auto-approve', '--record', 'calls.pwbcalls');
  await prints(0, 'calls', 'calls.pwbcalls');
  remote.change('a-1', { value: `changed ${HOSTILE}` });
  await prints(0, 'drift', 'terraform.tfstate');
  remote.change('a-1', { value: HOSTILE });

  const id = 'HOSTILE"\n${a}%{b}\u001b\u202e*/';
  const lines = HOSTILE.replace(new RegExp(ACTIVE_CHARACTER, 'gu'), '');
  remote.change(id, { name: HOSTILE, value: lines, tags: { [HOSTILE]: lines, '${a}': '%{b}' } });
  fs.writeFileSync(path.join(folder, 'rows.json'), JSON.stringify([{ type: 'fixture_thing', id }]));
  await prints(0, 'import', '--from', 'rows.json', '--config-only', '--auto-approve');
  await tofuInit(folder, { env });
  const planned = await tofu(folder, ['plan', '-no-color', '-input=false'], { env });
  expect(planned.stdout, planned.stderr).toContain('1 to import, 0 to add, 0 to change, 0 to destroy');

  fs.writeFileSync(path.join(folder, `${FILE_NAME}.tf`), `locals { a = nothing } # ${FILE_NAME}\n`);
  await prints(1, 'validate');
});
