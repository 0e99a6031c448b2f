import { describe, expect, test } from 'vitest';
import { BUILTIN_PROVIDER } from '../../common/addresses/provider.ts';
import { stringValue } from '../../common/values/value.ts';
import { splitBody } from './body.ts';
import { load, loadClean, shown } from './load.testing.ts';
import { NO_CONFIGURATION_FILES } from './load.ts';
import type { Module } from './model.ts';

const NATIVE = `terraform {
  required_providers {
    pets = { source = "Example.com/Zoo/pets", version = "~> 1.0" }
    tls  = ">= 4"
  }
}
provider "pets" {
  alias   = "west"
  version = "< 1.5"
  region  = "é"
}
variable "size" {
  type    = string
  default = 3
}
resource "pets_cat" "tom" {
  provider   = pets.west
  count      = 2
  name       = "Tom"
  depends_on = [terraform_data.first]
  lifecycle {
    create_before_destroy = false
    ignore_changes        = [tags["a"]]
  }
  _ {
    count = 9
  }
}
resource "terraform_data" "first" {}
removed {
  from = pets_dog.rex
}
import {
  to       = pets_cat.tom[1]
  identity = { name = "Tom" }
}
`;

const JSON_FORM = JSON.stringify({
  terraform: {
    required_providers: { pets: { source: 'Example.com/Zoo/pets', version: '~> 1.0' }, tls: '>= 4' },
  },
  provider: { pets: [{ alias: 'west', version: '< 1.5', region: 'é' }] },
  variable: { size: { type: 'string', default: 3 } },
  resource: {
    pets_cat: {
      tom: {
        '//': 'A comment.',
        provider: 'pets.west',
        count: '${1 + 1}',
        name: 'Tom',
        depends_on: ['terraform_data.first'],
        lifecycle: { create_before_destroy: false, ignore_changes: ['tags["a"]'] },
        _: { count: 9 },
      },
    },
    terraform_data: { first: {} },
  },
  removed: [{ from: 'pets_dog.rex' }],
  import: { to: 'pets_cat.tom[1]', identity: { name: 'Tom' } },
});

const argumentsIn = (root: Module, address: string) =>
  root.resources
    .get(address)
    ?.body.attributes.map(({ name, expression }) => `${name} = ${shown(expression)}`);

describe('the model', () => {
  test.each([
    ['native', 'main.tf', NATIVE],
    ['JSON', 'main.tf.json', JSON_FORM],
    ['CRLF and a byte-order mark', 'main.tf', `\uFEFF${NATIVE.replaceAll('\n', '\r\n')}`],
    ['tabs and no final newline', 'mön café.tofu', NATIVE.replaceAll('  ', '\t').trimEnd()],
    ['JSON with a byte-order mark', 'main.tofu.json', `\uFEFF${JSON_FORM}\r\n`],
  ])('is the same from %s', async (_form, name, text) => {
    const { root, sources } = await loadClean({ [name]: text });
    expect(sources).toEqual(new Map([[name, text]]));
    expect(Object.fromEntries(root.requiredProviders)).toMatchObject({
      pets: {
        address: { host: 'example.com', namespace: 'zoo', type: 'pets' },
        constraints: ['~> 1.0', '< 1.5'],
      },
      tls: { address: { host: '', namespace: 'hashicorp', type: 'tls' }, constraints: ['>= 4'] },
      terraform: { address: BUILTIN_PROVIDER },
    });
    expect(root.providers.get('pets.west')?.body.attributes).toMatchObject([{ name: 'region' }]);
    expect(root.variables.get('size')?.default).toEqual(stringValue('3'));
    const cat = root.resources.get('pets_cat.tom');
    expect(cat).toMatchObject({
      provider: { name: 'pets', alias: 'west' },
      dependsOn: [{ root: 'terraform_data', steps: [{ name: 'first' }] }],
      createBeforeDestroy: false,
      ignoreChanges: [{ path: [{ name: 'tags' }, { key: 'a' }] }],
    });
    expect(shown(cat?.repetition?.expression)).toBe('2');
    expect(argumentsIn(root, 'pets_cat.tom')).toEqual(['name = "Tom"', 'count = 9']);
    expect(root.removals).toMatchObject([{ from: { instance: { name: 'rex' } }, destroy: false }]);
    expect(root.imports).toMatchObject([{ block: 'pets_cat.tom', by: { kind: 'identity' } }]);
  });

  test('keeps what could be read beside the errors, which suggest near names', async () => {
    const { root, errors } = await load({
      'a.tf': 'resorce "a" "b" {}\nvariable "v" { defualt = 1 }\nresource "a_b" "c" {}',
      'b.tf': 'locals {',
    });
    expect([...root.resources.keys(), ...root.variables.keys()]).toEqual(['a_b.c', 'v']);
    expect(errors).toMatchObject([
      { summary: 'Unclosed block', range: { file: 'b.tf' } },
      { detail: expect.stringContaining('Did you mean "resource"?'), range: { start: { line: 1 } } },
      { detail: expect.stringContaining('Did you mean "default"?'), range: { start: { line: 2 } } },
    ]);
  });

  test('warns of a folder without files', async () => {
    const { diagnostics } = await load({ 'notes.txt': '' });
    expect(diagnostics).toMatchObject([{ severity: 'warning', summary: NO_CONFIGURATION_FILES }]);
  });

  test('warns of an extension in capitals, which the CLIs pass over', async () => {
    const { diagnostics } = await load({ 'Main.tf': '', 'more.TF': '' });
    expect(diagnostics).toMatchObject([{ severity: 'warning', summary: 'more.TF is not read' }]);
  });

  test('refuses lone carriage returns, which would make the whole file a comment', async () => {
    const { summaries } = await load({ 'main.tf': '# Pets\rresource "a_b" "c" {}\r' });
    expect(summaries).toEqual(['Unsupported line ends']);
  });

  test('takes names that objects inherit as any others', async () => {
    const { root, summaries } = await load({ 'a.tf.json': '{"constructor":{},"locals":{"__proto__":1}}' });
    expect(summaries).toEqual(['Unsupported argument']);
    expect([...root.locals.keys()]).toEqual(['__proto__']);
  });

  test('holds 20,000 resources, each of them overridden and moved', async () => {
    const each = (text: (n: number) => string) =>
      Array.from({ length: 20_000 }, (_, n) => text(n)).join('\n');
    const { root } = await loadClean({
      'main.tf': each((n) => `resource "a_b" "r${n}" {}\nmoved {\nfrom = a_b.o${n}\nto = a_b.o${n + 1}\n}`),
      'override.tf': each((n) => `resource "a_b" "r${n}" { n = ${n} }`),
    });
    expect(root.resources.size).toBe(20_000);
    expect(argumentsIn(root, 'a_b.r19999')).toEqual(['n = 19999']);
  });
});

describe('override files', () => {
  test('replace arguments and whole kinds of blocks, in the order of their names', async () => {
    const { root } = await loadClean({
      'z.tf': `resource "a_b" "c" {
        kept = 1
        changed = 1
        rule {}
        dynamic "rule" {}
        other {}
        lifecycle {
          prevent_destroy = true
          ignore_changes = [kept]
        }
      }
      locals { l = 1 }`,
      'a_override.tf': 'resource "a_b" "c" {\nchanged = 2\nlifecycle { ignore_changes = [changed] }\n}',
      'override.tf.json': JSON.stringify({
        resource: {
          a_b: { c: { changed: '${1 + 2}', rule: [{ port: 1 }], lifecycle: { ignore_changes: [] } } },
        },
        locals: { l: 2 },
      }),
    });
    const resource = root.resources.get('a_b.c')!;
    const body = splitBody(resource.body, (name) => (name === 'rule' ? 0 : undefined));
    expect(body.attributes.map(({ expression }) => shown(expression))).toEqual(['1', '3']);
    expect(body.blocks).toMatchObject([
      { type: 'other' },
      { type: 'rule', body: { attributes: [{ name: 'port' }] } },
    ]);
    expect(resource).toMatchObject({
      preventDestroy: true,
      ignoreChanges: [{ path: [{ name: 'changed' }] }],
    });
    expect(shown(root.locals.get('l')?.expression)).toBe('2');
  });

  test('convert a default by each type in turn', async () => {
    const { root } = await loadClean({
      'main.tf': 'variable "v" {\ntype = string\ndefault = 1\n}',
      'override.tf': 'variable "v" { type = any }',
    });
    expect(root.variables.get('v')?.default).toEqual(stringValue('1'));
  });

  test('replace one required provider and leave the others', async () => {
    const requiring = (entries: string) => `terraform {\nrequired_providers {\n${entries}\n}\n}`;
    const { root } = await loadClean({
      'main.tf': requiring('a = { source = "x/a", version = "1" }\nb = "2"'),
      'override.tf': requiring('a = { version = "3" }'),
    });
    expect([...root.requiredProviders.values()]).toMatchObject([
      { address: { namespace: 'hashicorp' }, constraints: ['3'] },
      { constraints: ['2'] },
    ]);
  });

  test('warn where OpenTofu drops a setting', async () => {
    const { root, diagnostics } = await loadClean({
      'main.tf': 'resource "a_b" "c" {}',
      'override.tf': 'resource "a_b" "c" {\nlifecycle { enabled = false }\n}',
    });
    expect(root.resources.get('a_b.c')?.repetition).toBeUndefined();
    expect(diagnostics).toMatchObject([{ summary: 'Override without effect' }]);
  });
});

test.each([
  ['Actions', 'resource "a_b" "c" {\nlifecycle {\naction_trigger {}\n}\n}', 3],
  ['List blocks', '\nlist "a_b" "c" {}', 2],
  ['Provisioners', 'removed {\nfrom = a_b.c\nprovisioner "local-exec" {}\n}', 3],
  ['Provider for_each', 'resource "a_b" "c" {\nprovider = a.b[each.key]\n}', 2],
])('%s are refused with their line', async (what, text, line) => {
  const { errors } = await load({ 'main.tf': text });
  expect(errors).toMatchObject([
    { summary: expect.stringContaining(what), range: { file: 'main.tf', start: { line } } },
  ]);
});
