import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../support/folders.ts';
import { pwb } from '../support/pwb.ts';
import { tofuInit, tofuOutput } from '../support/tofu.ts';
import { requiring, stateOf } from './cli.testing.ts';

const first = `
resource "random_password" "secret" { length = 5 }
resource "local_file" "vanishing" {
  filename = "vanishing.txt"
  content  = "x"
}
resource "terraform_data" "mixed" {
  input = { list = [1, sensitive(2)], empty = {}, none = null, big = 9007199254740993 }
}
resource "terraform_data" "counted" { count = 2 }
resource "terraform_data" "old" {}
resource "terraform_data" "tainted" {}
resource "terraform_data" "forgotten" {}
resource "terraform_data" "kept_alive" {
  triggers_replace = 1
  lifecycle { create_before_destroy = true }
}
data "local_file" "now" { filename = "providers.tf" }
module "child" {
  source   = "./child"
  for_each = toset(["a"])
}
output "secret" {
  value     = random_password.secret.result
  sensitive = true
}
output "partial" { value = { known = [1], id = local_file.vanishing.id } }
output "leaving" { value = 0.1 }
`;

const second = `${first
  .replace('length = 5', 'length = 6')
  .replace('none = null', 'none = [random_password.secret.id]')
  .replace('count = 2', 'count = 1')
  .replace('"old"', '"new"')
  .replace('resource "terraform_data" "forgotten" {}', '')
  .replace('triggers_replace = 1', 'triggers_replace = 2')
  .replace('"leaving"', '"arriving"')}
moved {
  from = terraform_data.old
  to   = terraform_data.new
}
removed {
  from = terraform_data.forgotten
  lifecycle { destroy = false }
}
import {
  to = random_integer.adopted
  id = "9007199254740993,1,9223372036854775807"
}
resource "random_integer" "adopted" {
  min = 1
  max = 9223372036854775807
}
data "local_file" "later" { filename = local_file.vanishing.id }
`;

/** Long integers become text, so that parsing keeps their digits. */
const parseExactly = (json) => JSON.parse(json.replace(/(?<=":)\d{16,}/g, '"#$&"'));

/** Without the fields that we don't write, or that differ by nature. */
function comparable(json) {
  const {
    configuration: _c,
    relevant_attributes: _r,
    terraform_version: _v,
    timestamp,
    ...plan
  } = parseExactly(json);
  expect(timestamp).toMatch(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$/);
  // OpenTofu puts the next outputs in the prior state, and forgets that an unknown planned value is sensitive.
  delete plan.prior_state?.values.outputs;
  delete plan.prior_state?.terraform_version;
  for (const resource of plan.planned_values.root_module.resources ?? []) {
    if (resource.type === 'random_password') delete resource.sensitive_values;
  }
  return plan;
}

test('plan --json equals tofu show -json, field by field', async () => {
  const folder = temporaryFolder({
    'providers.tf': requiring('local', 'random'),
    'main.tf': first,
    'child/main.tf': 'resource "terraform_data" "inner" {}',
  });
  const compare = async (...modes) => {
    await tofuOutput(folder, ['plan', '-out=plan', ...modes]);
    const reference = await tofuOutput(folder, ['show', '-json', 'plan']);
    const { stdout, stderr } = await pwb(folder, ['plan', '.', '--json', ...modes.map((mode) => `-${mode}`)]);
    expect(stderr).not.toContain('Error');
    expect.soft(comparable(stdout), modes.join()).toEqual(comparable(reference));
  };
  await tofuInit(folder);
  await compare();

  await tofuOutput(folder, ['apply', 'plan']);
  const state = stateOf(folder);
  const instancesOf = (wanted) => state.resources.find(({ name }) => name === wanted).instances;
  instancesOf('tainted')[0].status = 'tainted';
  instancesOf('kept_alive').push({ ...instancesOf('kept_alive')[0], deposed: '0000abcd' });
  fs.writeFileSync(path.join(folder, 'terraform.tfstate'), JSON.stringify(state));
  await compare('-destroy');
  fs.rmSync(path.join(folder, 'vanishing.txt'));
  await compare('-refresh-only');
  fs.writeFileSync(path.join(folder, 'main.tf'), second);
  await compare('-replace=module.child["a"].terraform_data.inner');
});
