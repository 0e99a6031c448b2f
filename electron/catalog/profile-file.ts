import fs from 'node:fs/promises';
import path from 'node:path';
import * as z from 'zod/mini';
import { parseProviderAddress } from '../common/addresses/provider.ts';
import {
  LOG_LEVELS,
  profileName,
  profileProblem,
  type ProfileSettings,
  type ProfileVariable,
} from '../common/launch/profile.ts';
import { fail } from '../common/values/diagnostics.ts';
import { ownFolder } from '../workspace/own-folders.ts';
import { editingOwnFile, readOwnFile, writeOwnFile } from './own-file.ts';

export interface StoredVariable extends ProfileVariable {
  /** A secret's value as the keychain encrypted it, in base64. */
  readonly encrypted?: string;
}

export type StoredProfile = ProfileSettings<StoredVariable>;

// Strict, since a misspelt name would start a provider without its credentials.
const Variable = z.union([
  z.strictObject({ name: z.string(), value: z.string() }),
  z.strictObject({ name: z.string(), secret: z.literal(true), encrypted: z.optional(z.string()) }),
]);
const Entry = z.strictObject({
  provider: z.string(),
  variables: z.optional(z.array(Variable)),
  userAgent: z.optional(z.string()),
  logLevel: z.optional(z.enum(LOG_LEVELS)),
});
const FORMAT = {
  version: 1,
  shape: z.object({ profiles: z.array(z.unknown()) }),
  advice: 'It holds the launch profiles. Mend it, or delete it and enter them again on the Providers screen.',
};

const fileIn = (env: NodeJS.ProcessEnv): string =>
  path.join(ownFolder('config', env), 'launch-profiles.json');

/** By `profileName`. Rejects with `DiagnosticError`. */
export async function readProfiles(env: NodeJS.ProcessEnv): Promise<Map<string, StoredProfile>> {
  const file = fileIn(env);
  const refuse = (problem: string): never => fail(`${file} is damaged`, `${problem} ${FORMAT.advice}`);
  const profiles = new Map<string, StoredProfile>();
  const { data, error } = z.array(Entry).safeParse((await readOwnFile(file, FORMAT))?.profiles ?? []);
  const [issue] = error?.issues ?? [];
  const unknownKey = issue?.code === 'unrecognized_keys' ? issue.keys.slice(0, 1) : [];
  const entries =
    data ??
    refuse(`${z.core.toDotPath(['profiles', ...(issue?.path ?? []), ...unknownKey])} is not understood.`);
  for (const { provider, variables = [], ...rest } of entries) {
    const name = profileName(
      parseProviderAddress(provider) ?? refuse(`${JSON.stringify(provider)} is no provider address.`),
    );
    const profile = { variables, ...rest };
    const problem = profiles.has(name) ? 'It has two profiles.' : profileProblem(profile);
    if (problem) refuse(`${name}: ${problem}`);
    profiles.set(name, profile);
  }
  return profiles;
}

export const editingProfiles = (env: NodeJS.ProcessEnv, edit: () => Promise<void>): Promise<void> =>
  editingOwnFile(fileIn(env), edit);

export async function writeProfiles(
  env: NodeJS.ProcessEnv,
  profiles: ReadonlyMap<string, StoredProfile>,
): Promise<void> {
  const entries = [...profiles]
    .filter(([, { variables, userAgent, logLevel }]) => variables.length > 0 || userAgent || logLevel)
    .map(([provider, profile]) => ({ provider, ...profile }));
  // Parsed, so that a secret with its value can never be written.
  await writeOwnFile(fileIn(env), FORMAT, { profiles: z.array(Entry).parse(entries) });
  await fs.chmod(fileIn(env), 0o600);
}
