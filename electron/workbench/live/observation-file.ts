import { createHash } from 'node:crypto';
import fs from 'node:fs/promises';
import path from 'node:path';
import { z } from 'zod';
import { writeAtomically } from '../../workspace/files.ts';
import { ownFolder } from '../../workspace/own-folders.ts';

const FORMAT_VERSION = 1;

const factSchema = z.object({
  /** Null once plans have disagreed about it. */
  default: z.string().nullable().optional(),
  allowed: z.array(z.string()).optional(),
  forcesReplacement: z.boolean().optional(),
  probed: z.boolean().optional(),
});
const fileSchema = z.object({
  formatVersion: z.literal(FORMAT_VERSION),
  types: z.array(z.tuple([z.string(), z.array(z.tuple([z.string(), factSchema]))])),
});

export type Fact = z.infer<typeof factSchema>;
/** By kind and type, and then by the names that lead to an argument. */
export type Facts = Map<string, Map<string, Fact>>;

export function observationFile(stamp: string, env: NodeJS.ProcessEnv): string {
  return path.join(
    ownFolder('cache', env),
    'observations',
    `${createHash('sha256').update(stamp).digest('hex')}.json`,
  );
}

/** It is only a cache: what is missing, damaged or of another format counts as empty. */
export async function readFacts(file: string): Promise<Facts> {
  try {
    const { types } = fileSchema.parse(JSON.parse(await fs.readFile(file, 'utf8')));
    return new Map(types.map(([type, facts]) => [type, new Map(facts)]));
  } catch {
    return new Map();
  }
}

/** Never rejects: what cannot be written lasts for this run. */
export async function writeFacts(file: string, facts: Facts): Promise<void> {
  const text = JSON.stringify({
    formatVersion: FORMAT_VERSION,
    types: [...facts].map(([type, byNames]) => [type, [...byNames]]),
  });
  await fs
    .mkdir(path.dirname(file), { recursive: true, mode: 0o700 })
    .then(() => writeAtomically(file, text))
    .catch(() => undefined);
}
