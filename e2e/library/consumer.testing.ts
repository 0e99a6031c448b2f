import fs from 'node:fs';
import path from 'node:path';
import { capture } from '../../scripts/setup/commands.ts';
import { projectRoot } from '../../scripts/setup/locations.ts';
import { temporaryFolder } from '../support/folders.ts';

/** A project of someone else's that has the built package installed. */
export function consumer(files) {
  const folder = temporaryFolder({ 'package.json': '{ "type": "module" }', ...files });
  fs.mkdirSync(path.join(folder, 'node_modules'));
  fs.symlinkSync(projectRoot, path.join(folder, 'node_modules/provider-workbench'));
  return folder;
}

/** Compiles strictly, declaration files too, with no other types installed. */
export async function compile(files, options = {}) {
  const compilerOptions = { strict: true, module: 'nodenext', target: 'es2022', types: [], ...options };
  const cwd = consumer({ ...files, 'tsconfig.json': JSON.stringify({ compilerOptions }) });
  return { cwd, ...(await capture([path.join(projectRoot, 'node_modules/.bin/tsc')], { cwd })) };
}
