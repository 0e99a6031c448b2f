import fs from 'node:fs/promises';
import path from 'node:path';
import { fail, messageOf } from '../common/values/diagnostics.ts';
import { unlessMissing } from '../state/private-files.ts';
import { isWithin } from './files.ts';
import { checkLink } from './links.ts';
import type { Base } from './reach.ts';

const GITIGNORE = `# State and private variable files hold secrets.
terraform.tfstate*
.terraform.tfstate*
*.tfvars
*.tfvars.json

.terraform/
*.conflict-*
`;

/** False if the folder was already there. */
export async function createWorkspaceFolder(folder: string): Promise<boolean> {
  if ((await fs.mkdir(folder, { recursive: true })) === undefined) return false;
  await fs.writeFile(path.join(folder, '.gitignore'), GITIGNORE);
  return true;
}

/** Adds the file to the folder's .gitignore, unless a line there plainly covers it. */
export async function ignoreInGit(base: Base, name: string): Promise<void> {
  await checkLink(base, '.gitignore');
  const file = path.join(base.folder, '.gitignore');
  const text = (await unlessMissing(fs.readFile(file, 'utf8'))) ?? '';
  const covers = (line: string): boolean =>
    line === name || (/^\*[^*]+$/.test(line) && name.endsWith(line.slice(1)));
  if (text.split(/\r?\n/).some(covers)) return;
  const lineEnd = text.includes('\r\n') ? '\r\n' : '\n';
  await fs.appendFile(file, `${text === '' || text.endsWith('\n') ? '' : lineEnd}${name}${lineEnd}`);
}

async function flush(file: string): Promise<void> {
  // Windows flushes only what is open for writing, which a folder or a read-only file cannot be.
  const handle = await (process.platform === 'win32'
    ? fs.open(file, 'r+').catch(() => undefined)
    : fs.open(file, 'r'));
  if (handle) await handle.sync().finally(() => handle.close());
}

async function copyDurably(from: string, to: string): Promise<void> {
  const options = {
    recursive: true,
    force: false,
    errorOnExist: true,
    preserveTimestamps: true,
    verbatimSymlinks: true,
  };
  await fs.cp(from, to, options);
  if ((await fs.lstat(to)).isFile()) await flush(to);
}

/** Throws unless `to` can take the contents of `from` without overwriting anything or joining another workspace. */
export async function checkMove(from: string, to: string): Promise<void> {
  if (isWithin(from, to)) fail('A workspace cannot be moved into itself');
  // The destination may ignore case, as macOS and Windows usually do.
  const moving = new Set((await fs.readdir(from)).map((name) => name.toLowerCase()));
  const inTheWay = (await fs.readdir(to)).filter(
    (name) => moving.has(name.toLowerCase()) || /\.(tf|tofu)(\.json)?$|\.tfstate/.test(name),
  );
  if (inTheWay.length > 0)
    fail(`${to} already holds ${inTheWay.join(', ')}`, 'Nothing was moved. Choose an empty folder.');
}

/** Copies before it deletes, so it works across file systems, and a failure leaves `from` whole. */
export async function moveContents(from: string, to: string): Promise<void> {
  await checkMove(from, to);
  const started: string[] = [];
  try {
    for (const name of await fs.readdir(from)) {
      started.push(path.join(to, name));
      await copyDurably(path.join(from, name), path.join(to, name));
    }
    await flush(to);
  } catch (error) {
    await Promise.allSettled(started.map((copy) => fs.rm(copy, { recursive: true, force: true })));
    fail('The workspace could not be moved', messageOf(error));
  }
  await fs.rm(from, { recursive: true });
}
