import fs from 'node:fs';
import path from 'node:path';
import { temporaryFolder } from '../support/folders.ts';
import { expectNoChanges } from '../support/tofu.ts';
import { button, field, goTo, openBlock, pick } from './launch.ts';
import {
  apply,
  confirm,
  expect,
  plan,
  read,
  requiring,
  stateOf,
  test,
  withMirror,
} from './window.testing.ts';

async function add(page, what: string, name: string) {
  await pick(page, 'Add', `${what}…`);
  await page.getByRole('dialog').getByLabel('Name').fill(name);
  await confirm(page, 'Create');
}

test('variables, locals, outputs, checks, repetition and conditions are made with forms', async ({
  launch,
}) => {
  const folder = temporaryFolder({ 'main.tf': 'resource "terraform_data" "unit" {\n}\n' });
  const { page } = await launch([folder]);

  await add(page, 'Variable', 'size');
  await field(page, 'type').fill('number');
  await button(page, 'Add validation block').click();
  await field(page, 'condition').fill('var.size < 5');
  await field(page, 'error_message').fill('Keep ${it} small.');
  await add(page, 'Local value', 'prefix');
  await field(page, 'prefix').fill('unit');
  await add(page, 'Output', 'names');
  await field(page, 'value').fill('terraform_data.unit[*].output');
  await add(page, 'Check', 'several');
  await field(page, 'condition').fill('length(terraform_data.unit) > 2');
  await field(page, 'error_message').fill('Too few to be safe.');

  await openBlock(page, 'terraform_data.unit');
  await button(page, 'Use an expression for input').click();
  await field(page, 'input').fill('"${local.prefix}-${count.index}"');
  await page.getByRole('tab', { name: 'Lifecycle' }).click();
  await field(page, 'count').fill('var.size');
  await button(page, 'Add lifecycle block').click();
  await button(page, 'Add postcondition block').click();
  await field(page, 'condition').fill('self.output != ""');
  await field(page, 'error_message').fill('Empty.');

  await plan(page);
  await field(page, 'Value of size').fill('many');
  await button(page, 'Continue').click();
  await expect(page.getByText('a number is required')).toBeVisible();
  await field(page, 'Value of size').fill('7');
  await button(page, 'Continue').click();
  await expect(page.getByText('Keep ${it} small.')).toBeVisible();
  expect(fs.existsSync(path.join(folder, 'terraform.tfvars'))).toBe(false);

  await openBlock(page, 'var.size');
  await page.getByRole('tab', { name: 'Value' }).click();
  await field(page, 'Value of size').fill('2');
  await page.getByText('In terraform.tfvars').click();
  await button(page, 'Use this value').click();
  await expect(page.getByText('from terraform.tfvars')).toBeVisible();
  expect(read(folder, 'terraform.tfvars')).toBe('size = 2\n');

  await plan(page);
  await expect(page.getByText('2 instances: 2 to create')).toBeVisible();
  await expect(page.getByText('Too few to be safe.')).toBeVisible();
  await button(page, 'Details of terraform_data.unit').first().click();
  await expect(page.getByText('terraform_data.unit[1]')).toBeHidden();
  await apply(page);
  expect(JSON.parse(read(folder, 'terraform.tfstate')).outputs.names.value).toEqual(['unit-0', 'unit-1']);
  await goTo(page, 'State');
  await expect(page.getByRole('group', { name: 'terraform_data.unit' }).getByRole('option')).toHaveText([
    '[0]',
    '[1]',
  ]);
  await expectNoChanges(folder);
});

test("a module's inputs and a dynamic block have forms, and a secret goes to a private file", async ({
  launch,
}) => {
  const folder = temporaryFolder({
    '.gitignore': 'build',
    'main.tf': `${requiring('cloudinit')}
variable "token" { sensitive = true }

module "site" {
  source = "./site"
  token  = var.token
}

data "cloudinit_config" "boot" {
  dynamic "part" {
    for_each = ["a"]
    content {
      content = part.value
    }
  }
}
`,
    'outputs.tf.json':
      '{ "output": { "parts": { "value": "${data.cloudinit_config.boot.part[*].filename}" } } }',
    'site/main.tf': `variable "token" {}
variable "port" {
  type        = number
  description = "Where it listens."
}
resource "terraform_data" "server" { input = [var.port, var.token] }
`,
  });
  const { page } = await launch([folder], withMirror);

  await expect(page.getByText('Where it listens.')).toBeVisible();
  await field(page, 'port').fill('8080');
  await openBlock(page, 'cloudinit_config.boot');
  await field(page, 'for_each').fill('["a", "b"]');
  await field(page, 'filename').fill('part.sh');

  await plan(page);
  await field(page, 'Value of token').fill('canary "7"');
  await page.getByText('In secrets.auto.tfvars').click();
  await button(page, 'Continue').click();
  await expect(page.getByText('module.site.terraform_data.server')).toBeVisible();
  await expect(page.getByText('canary')).toHaveCount(0);
  await apply(page);

  expect(stateOf(folder)['terraform_data.server'].attributes.input.value).toEqual([8080, 'canary "7"']);
  expect(JSON.parse(read(folder, 'terraform.tfstate')).outputs.parts.value).toEqual(['part.sh', 'part.sh']);
  expect(fs.statSync(path.join(folder, 'secrets.auto.tfvars')).mode & 0o777).toBe(0o600);
  expect(read(folder, '.gitignore')).toBe('build\nsecrets.auto.tfvars\n');
  await expectNoChanges(folder);
});
