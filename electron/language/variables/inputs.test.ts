import { describe, expect, test } from 'vitest';
import { printValue } from '../../common/syntax/print.ts';
import { type Files, loadClean } from '../config/load.testing.ts';
import { collectInputs, type VariableFlag } from './inputs.ts';

async function inputs(declaration: string, files: Files, variables: VariableFlag[] = [], env = {}) {
  const { root, folder } = await loadClean({ 'main.tf': `variable "v" {\n${declaration}\n}`, ...files });
  return collectInputs(root, { folder, env, variables });
}

test('each source wins over those before it', async () => {
  const files = Object.entries({
    'terraform.tfvars': 'v = 1',
    'terraform.tfvars.json': '{"v": 1}',
    'B.auto.tfvars.json': '{"v": 1}',
    'a.auto.tfvars': 'v = 1',
  });
  const winner = async (count: number, flags: VariableFlag[] = []) => {
    const present = { ...Object.fromEntries(files.slice(0, count)), 'more/x.tfvars': 'v = 1' };
    return (await inputs('', present, flags, { TF_VAR_v: '1' })).values.get('v')?.origin;
  };
  expect(await winner(0)).toBe('TF_VAR_v');
  for (const [position, [name]] of files.entries()) expect(await winner(position + 1)).toBe(name);
  const flags = [{ name: 'v', text: '1' }, { file: 'more/x.tfvars' }];
  expect(await winner(4, flags)).toBe('more/x.tfvars');
  expect(await winner(4, flags.toReversed())).toBe('--var v');
});

test.each([
  ['', '"[1]"'],
  ['default = []', '"[1]"'],
  ['type = number', '"[1]"'],
  ['type = any', '[1]'],
  ['type = list(string)', '[1]'],
])('with %j, the text [1] is %s', async (declaration, printed) => {
  const { values } = await inputs(declaration, {}, [{ name: 'v', text: '[1]' }]);
  expect(printValue(values.get('v')!.value)).toBe(printed);
});

test('JSON keeps its strings as text and its numbers exact', async () => {
  const { values } = await inputs('', { vars: '\uFEFF{"v": ["${a}", -9007199254740993]}' }, [
    { file: 'vars' },
  ]);
  expect(printValue(values.get('v')!.value)).toBe('["$${a}", -9007199254740993]');
});

test('an undeclared name is ignored in the environment, a warning in a file and an error in a flag', async () => {
  const { diagnostics } = await inputs('', { 'terraform.tfvars': 'w = 1' }, [{ name: 'x', text: '' }], {
    TF_VAR_y: '',
  });
  expect(diagnostics).toMatchObject([
    { severity: 'error', detail: expect.stringContaining('"x"') },
    { severity: 'warning', range: { file: 'terraform.tfvars' } },
  ]);
});

test.each<[string, Files, VariableFlag[]?, object?]>([
  ['Cannot read gone.tfvars', {}, [{ file: 'gone.tfvars' }]],
  ['Variables not allowed', { 'terraform.tfvars': 'v = word' }],
  ['Unexpected "variable" block', { 'terraform.tfvars': 'variable "v" {}' }],
  ['TF_CLI_ARGS_plan is not read', {}, [], { TF_CLI_ARGS_plan: '-var-file=a.tfvars' }],
])('reports: %s', async (summary, files, flags, env) => {
  expect((await inputs('', files, flags, env)).diagnostics).toMatchObject([{ summary }]);
});

describe('a sensitive value is in no diagnostic or quotable source', () => {
  test.each<[Files, VariableFlag[]?]>([
    [{ 'terraform.tfvars': 'v = hunter2' }],
    [{ 'terraform.tfvars': 'v = "a" hunter2' }],
    [{ 'terraform.tfvars': 'v = "hunter2"\nv = "hunter2"' }],
    [{ 'terraform.tfvars': 'vv = <<E\nhunter2\nE\n' }],
    [{ 'terraform.tfvars.json': '{"other": 1, "v": "hunter2"}' }],
    [{}, [{ name: 'v', text: '[1 hunter2]' }]],
  ])('%j %j', async (files, flags = []) => {
    const { diagnostics, sources } = await inputs('type = any\nsensitive = true', files, flags);
    expect(diagnostics).not.toEqual([]);
    expect(JSON.stringify([diagnostics, [...sources]])).not.toContain('hunter2');
  });
});
