import fs from 'node:fs';
import { z } from 'zod';
import { findOnPath, runQuietly, SetupError } from './commands.ts';

const condaForgeOnly = ['--override-channels', '--channel', 'conda-forge'];

const searchAnswer = z.object({
  result: z.object({ pkgs: z.array(z.object({ url: z.string(), sha256: z.string() })) }),
});

async function micromamba(...args: string[]): Promise<string> {
  // micromamba's shell integration defines a function and MAMBA_EXE, and may leave PATH alone.
  const program = findOnPath('micromamba') ?? process.env.MAMBA_EXE;
  if (!program) {
    throw new SetupError(
      'micromamba is needed to install from conda-forge, and is not on PATH. ' +
        'See https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html',
    );
  }
  return runQuietly([program, ...args, ...condaForgeOnly]);
}

/** Creates an environment holding the packages and what they depend on. */
export async function createEnvironment(folder: string, packages: readonly string[]): Promise<void> {
  await micromamba('create', '--yes', '--prefix', folder, ...packages);
}

/** Creates an environment holding exactly one package file, without its dependencies. */
export async function unpackPinnedPackage(folder: string, spec: string, sha256: string): Promise<void> {
  const { pkgs } = searchAnswer.parse(JSON.parse(await micromamba('search', '--json', spec))).result;
  const pinned = pkgs.find((candidate) => candidate.sha256 === sha256);
  if (!pinned) throw new SetupError(`conda-forge has no ${spec} with SHA-256 ${sha256} for this platform.`);
  // Only in an explicit list does micromamba check a download against the hash after the "#".
  const list = `${folder}.txt`;
  fs.writeFileSync(list, `@EXPLICIT\n${pinned.url}#${sha256}\n`);
  await createEnvironment(folder, ['--file', list]).finally(() => fs.rmSync(list));
}
