import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { temporaryFolder } from '../../../e2e/support/folders.ts';
import { load, loadClean } from './load.testing.ts';
import { loadConfiguration } from './load.ts';
import { MAX_MODULE_DEPTH } from './module-tree.ts';

const calling = (source: string, more = '', name = 'm') =>
  `module "${name}" {\nsource = "${source}"\n${more}\n}\n`;
const chain = (length: number, text: (next: string) => string) => ({
  'main.tf': calling('./0'),
  ...Object.fromEntries(Array.from({ length }, (_, n) => [`${n}/main.tf`, text(`../${n + 1}`)])),
  [`${length}/main.tf`]: '',
});

describe('local modules', () => {
  test('are read with their arguments and providers', async () => {
    const { root, sources } = await loadClean({
      'main.tf': calling('./mod ü/', 'a = 1\nproviders = { tls = tls.x }') + 'provider "tls" { alias = "x" }',
      'mod ü/main.tf': `variable "a" {}\nprovider "tls" {}\n${calling('../other')}`,
      'other/main.tf': '',
    });
    const call = root.calls.get('m')!;
    expect([...call.arguments.keys()]).toEqual(['a']);
    expect(call.providers).toEqual(new Map([['tls', { name: 'tls', alias: 'x' }]]));
    expect(call.module.providers.size).toBe(0);
    expect([call.module.folder, call.module.calls.get('m')?.module.folder]).toEqual(['mod ü', 'other']);
    expect([...sources.keys()]).toEqual(['main.tf', 'mod ü/main.tf', 'other/main.tf']);
  });

  test('behind a link are where the link leads', async () => {
    const folder = temporaryFolder({
      'root/main.tf': calling('./near') + calling('./far', '', 'far') + calling('./loop', '', 'loop'),
      'lib/a/main.tf': calling('../b'),
      'lib/b/main.tf': '',
    });
    fs.symlinkSync('../lib/a', path.join(folder, 'root/near'));
    fs.symlinkSync(path.join(folder, 'lib/b'), path.join(folder, 'root/far'));
    fs.symlinkSync('loop', path.join(folder, 'root/loop'));
    const { configuration, diagnostics } = await loadConfiguration({
      folder: path.join(folder, 'root'),
      env: {},
    });
    const [near, far] = [...configuration.root.calls.values()].map(({ module }) => module);
    expect([near?.folder, near?.calls.get('m')?.module.folder]).toEqual(['../lib/a', '../lib/b']);
    expect(far?.folder).toBe(path.join(folder, 'lib/b'));
    expect(diagnostics).toMatchObject([{ summary: 'Module folder not found' }]);
  });

  test('may take their source from variables, passed down', async () => {
    const folder = temporaryFolder({
      'main.tf': `variable "v" { default = "wrong" }\n${calling('./m', 'w = var.v')}`,
      'm/main.tf': `variable "w" {}\n${calling('./${var.w}')}`,
      'm/right/main.tf': '',
    });
    const { configuration } = await loadConfiguration({
      folder,
      env: {},
      variables: [{ name: 'v', text: 'right' }],
    });
    expect(configuration.root.calls.get('m')?.module.calls.get('m')?.module.folder).toBe('m/right');
  });

  test.each([
    ['Module calls itself', { 'main.tf': calling('./a'), 'a/main.tf': calling('../') }],
    ['Value not available yet', { 'main.tf': `locals { a = local.a }\n${calling('${local.a}')}` }],
    ['Modules nested too deeply', chain(MAX_MODULE_DEPTH, calling)],
    ['Too many module calls', chain(40, (next) => calling(next) + calling(next, '', 'again'))],
  ])('end in: %s', async (summary, files) => {
    expect((await load(files)).summaries).toEqual([summary]);
  });
});

describe('modules that init installed', () => {
  const installed = (source: string, more: string, Source: string, Version?: string) => ({
    'main.tf': calling(source, more),
    '.terraform/modules/modules.json': JSON.stringify({
      Modules: [{ Key: 'm', Source, Version, Dir: '.terraform/modules/m' }],
    }),
    '.terraform/modules/m/main.tf': calling('./inner'),
    '.terraform/modules/m/inner/main.tf': '',
  });

  test.each([
    ['acme/net/aws', 'registry.opentofu.org/acme/net/aws'],
    ['acme/net/aws//modules/a', 'registry.terraform.io/acme/net/aws//modules/a'],
    ['example.com/acme/net/aws', 'example.com/acme/net/aws'],
    ['github.com/acme/net//a?ref=v1', 'git::https://github.com/acme/net.git//a?ref=v1'],
    ['github.com/acme/net/a', 'git::https://github.com/acme/net.git//a'],
    ['git@example.com:acme/net.git?ref=v1&depth=1', 'git::ssh://git@example.com/acme/net.git?depth=1&ref=v1'],
    ['/opt/modules/net', 'file:///opt/modules/net'],
  ])('%s is found as %s', async (source, recorded) => {
    const { root } = await loadClean(installed(source, '', recorded));
    expect(root.calls.get('m')?.module.calls.get('m')?.module.folder).toBe('.terraform/modules/m/inner');
  });

  test.each([
    ['~> 5.1', '5.9.0', true],
    ['~> 5.1', '6.0.0', false],
    ['~> 5.1.0', '5.2.0', false],
    ['~> 5', '6.0.0', true],
    ['v5.1.0', '5.1.0', true],
    ['>= 5, != 5.1', '5.1.0', false],
    ['>= 5', '6.0.0-rc1', false],
    ['6.0.0-rc1', '6.0.0-rc1', true],
  ])('version %s with %s installed fits: %s', async (wanted, version, fits) => {
    const { summaries } = await load(installed('a/b/c', `version = "${wanted}"`, 'a/b/c', version));
    expect(summaries).toEqual(fits ? [] : ['Module version requirements have changed']);
  });

  test.each([
    ['Module not installed', { 'main.tf': calling('acme/net/aws') }],
    [
      'Module source has changed',
      installed('git::https://example.com/a?ref=2', '', 'git::https://example.com/a?ref=1'),
    ],
    ['Module source has changed', installed('example.com/a/b/c', '', 'registry.opentofu.org/a/b/c')],
  ])('%s says to run init', async (summary, files) => {
    expect((await load(files)).errors).toMatchObject([
      { summary, detail: expect.stringContaining('tofu init'), range: { start: { line: 2 } } },
    ]);
  });
});
