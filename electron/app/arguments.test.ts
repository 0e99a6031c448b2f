import { expect, test } from 'vitest';
import { parseArguments } from './arguments.ts';

test.each([
  [['electron', '/app'], true, []],
  [
    ['electron', '--no-sandbox', '.', 'bin/provider', '--disable-gpu', '.'],
    true,
    ['/cwd/bin/provider', '/cwd'],
  ],
  [['electron', '-r', '/loader.js', '--inspect=0', '/app', '/folder'], true, ['/folder']],
  [['provider-workbench', '/folder', '--', '-odd'], false, ['/folder', '/cwd/-odd']],
])('finds the paths in %j', (argv, namesApp, paths) => {
  expect(parseArguments(argv, namesApp, '/cwd')).toEqual({ paths });
});

test('takes plugin folders in both spellings', () => {
  expect(parseArguments(['app', '--plugin-dir', 'a', '--plugin-dir=/b', 'c'], false, '/cwd')).toEqual({
    paths: ['/cwd/c'],
    pluginDirs: ['/cwd/a', '/b'],
  });
});
