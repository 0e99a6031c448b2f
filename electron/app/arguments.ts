import path from 'node:path';

export interface LaunchArguments {
  readonly paths: readonly string[];
  readonly pluginDirs?: readonly string[];
}

/**
 * Reads `process.argv`, where Electron's and Chromium's own flags may stand anywhere. Run from a stock Electron,
 * the first word that is no flag names the app.
 */
export function parseArguments(argv: readonly string[], namesApp: boolean, cwd: string): LaunchArguments {
  const words: string[] = [];
  const pluginDirs: string[] = [];
  const rest = argv.slice(1);
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    if (word === '--') words.push(...rest.splice(0));
    else if (word === '--plugin-dir') pluginDirs.push(...rest.splice(0, 1));
    else if (word.startsWith('--plugin-dir=')) pluginDirs.push(word.slice('--plugin-dir='.length));
    else if (word === '-r' || word === '--require') rest.shift();
    else if (word !== '' && !word.startsWith('-')) words.push(word);
  }
  const resolved = (names: string[]): string[] => names.map((name) => path.resolve(cwd, name));
  return {
    paths: resolved(words.slice(namesApp ? 1 : 0)),
    ...(pluginDirs.length > 0 && { pluginDirs: resolved(pluginDirs) }),
  };
}
