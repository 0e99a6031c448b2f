import { describe, expect, test } from 'vitest';
import { pretendPlatform } from '../../e2e/support/platform.ts';
import { ownFolder } from '../workspace/own-folders.ts';
import { cliConfigPlaces, implicitMirrors, isNullDevice, listedFolders } from './cli-folders.ts';
import { passesThrough } from './files.ts';
import { readFileName } from './layouts.ts';

const ownFolders = (env, platform) =>
  ['config', 'data', 'cache'].map((kind) => ownFolder(kind, env, platform));

describe('on Windows', () => {
  const env = { USERPROFILE: 'C:\\Users\\u', HOME: '/c/Users/u', APPDATA: 'R:\\roam' };

  test('settings roam, and providers and the cache do not', () => {
    expect(ownFolders(env, 'win32')).toEqual([
      'R:\\roam\\provider-workbench',
      'C:\\Users\\u\\AppData\\Local\\provider-workbench\\data',
      'C:\\Users\\u\\AppData\\Local\\provider-workbench\\cache',
    ]);
  });

  test("the CLIs' files are under APPDATA, without dots", () => {
    expect(cliConfigPlaces(env, 'win32')).toEqual({
      files: ['R:\\roam\\tofu.rc', 'R:\\roam\\terraform.rc'],
      folders: ['R:\\roam\\terraform.d'],
    });
    expect(implicitMirrors(env, 'win32')).toEqual([
      'R:\\roam\\terraform.d\\plugins',
      'R:\\roam\\HashiCorp\\Terraform\\plugins',
    ]);
  });

  test('lists are split at semicolons, and NUL is no file', () => {
    expect(listedFolders('C:\\a;;"D:\\b c"', 'win32')).toEqual(['C:\\a', 'D:\\b c']);
    const names = ['NUL', '\\\\.\\nul', 'C:\\work\\NUL', 'C:\\annul'];
    expect(names.map((name) => isNullDevice(name, 'win32'))).toEqual([true, true, true, false]);
  });

  test.each(['terraform-provider-aws_v6.1.0_x5.exe', 'Terraform-Provider-AWS_v6.1.0.EXE'])(
    '%s names its type and version',
    (name) => expect(readFileName(name)).toEqual({ type: 'aws', version: '6.1.0' }),
  );
});

describe('on macOS', () => {
  const env = { HOME: '/Users/u' };

  test('our folders are in the Library, unless XDG says otherwise', () => {
    expect(ownFolders({ ...env, XDG_CONFIG_HOME: '/x', XDG_CACHE_HOME: 'relative' }, 'darwin')).toEqual([
      '/x/provider-workbench',
      '/Users/u/Library/Application Support/provider-workbench',
      '/Users/u/Library/Caches/provider-workbench',
    ]);
  });

  test("the CLIs' files are in the home folder and both Libraries", () => {
    expect(cliConfigPlaces(env, 'darwin').files).toEqual(['/Users/u/.tofurc', '/Users/u/.terraformrc']);
    expect(implicitMirrors(env, 'darwin')).toEqual([
      '/Users/u/.terraform.d/plugins',
      '/Users/u/.local/share/opentofu/plugins',
      '/Users/u/Library/Application Support/io.terraform/plugins',
      '/Library/Application Support/io.terraform/plugins',
    ]);
  });

  test('another spelling of a folder still leads into it', () => {
    const leadsIn = () => passesThrough('/absent/Caf\u00e9', '/absent/cafe\u0301/provider');
    pretendPlatform('darwin');
    expect(leadsIn()).toBe(true);
    pretendPlatform('linux');
    expect(leadsIn()).toBe(false);
  });
});

test('on Linux, variables that came from Windows are ignored', () => {
  expect(ownFolders({ HOME: '/home/u', APPDATA: 'C:\\a', LOCALAPPDATA: 'C:\\b' }, 'linux')).toEqual([
    '/home/u/.config/provider-workbench',
    '/home/u/.local/share/provider-workbench',
    '/home/u/.cache/provider-workbench',
  ]);
});
