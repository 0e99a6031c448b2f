import { createHash } from 'node:crypto';
import type { ProviderAddress } from '../common/addresses/provider.ts';
import type { SecretSource, VariableView } from '../common/contract/launches.ts';
import {
  profileName,
  profileProblem,
  type ProfileSettings,
  type ProfileVariable,
} from '../common/launch/profile.ts';
import {
  type Diagnostic,
  diagnosticsOf,
  errorDiagnostic,
  fail,
  messageOf,
} from '../common/values/diagnostics.ts';
import { logVariables } from '../plugin/process/environment.ts';
import { createQueue } from '../workspace/queue.ts';
import {
  editingProfiles,
  readProfiles,
  type StoredProfile,
  type StoredVariable,
  writeProfiles,
} from './profile-file.ts';
import { NO_PROFILE, type Profile, type ProfiledStart } from './profile.ts';

/** Encrypts with a key that the system keychain holds. */
export interface Keychain {
  /** False where encryption would only be obfuscation. */
  isAvailable(): boolean;
  encrypt(text: string): Uint8Array;
  decrypt(bytes: Uint8Array): string;
}

const EMPTY: StoredProfile = { variables: [] };

/** The user's launch profiles. The file is read at each use, since another window may have changed it. */
export class LaunchProfiles {
  readonly #env: NodeJS.ProcessEnv;
  readonly #keychain: Keychain | undefined;
  readonly #inTurn = createQueue();
  /** The secrets that no keychain would take, by profile and then by name. */
  readonly #forThisRun = new Map<string, { values: ReadonlyMap<string, string>; edition: number }>();

  /** Only the window has a keychain. */
  constructor(env: NodeJS.ProcessEnv, keychain?: Keychain) {
    this.#env = env;
    this.#keychain = keychain;
  }

  /** Never rejects: if the file cannot be read, providers start as usual but cannot be configured. */
  async of(address: ProviderAddress): Promise<Profile> {
    const name = profileName(address);
    let stored: StoredProfile | undefined;
    try {
      stored = (await readProfiles(this.#env)).get(name);
    } catch (error) {
      const refusal = diagnosticsOf(error);
      return {
        ...NO_PROFILE,
        stamp: 'unread',
        start: (_, env) => ({ env, secrets: [], refusal }),
      };
    }
    if (!stored) return NO_PROFILE;
    const profile = stored;
    const facts = JSON.stringify([profile, this.#forThisRun.get(name)?.edition]);
    const settings = new Map(profile.variables.map((variable) => [variable.name, variable.value ?? '']));
    if (profile.userAgent) settings.set('user agent', profile.userAgent);
    return {
      stamp: createHash('sha256').update(facts).digest('hex'),
      settings,
      logLevel: profile.logLevel,
      start: (binary, env) => this.#start(address, profile, binary, env),
    };
  }

  /** Without the values of secrets. */
  async view(address: ProviderAddress): Promise<ProfileSettings<VariableView>> {
    const profile = profileName(address);
    const stored = (await readProfiles(this.#env)).get(profile) ?? EMPTY;
    const variables = stored.variables.map((variable) => {
      const { name, value, secret } = variable;
      return secret
        ? { name, secret, source: this.#reveal(profile, variable, this.#env).source }
        : { name, value };
    });
    return { ...stored, variables };
  }

  /** Replaces the profile. A secret without a value keeps the one that it has. */
  save(address: ProviderAddress, settings: ProfileSettings): Promise<void> {
    const edit = async (): Promise<void> => {
      const problem = profileProblem(settings);
      if (problem) fail('The profile cannot be saved', problem);
      const profile = profileName(address);
      const profiles = await readProfiles(this.#env);
      const earlier = profiles.get(profile) ?? EMPTY;
      const held = this.#forThisRun.get(profile);
      const values = new Map<string, string>();
      const store = ({ name, value, secret }: ProfileVariable): StoredVariable => {
        if (!secret) return { name, value };
        if (value === undefined) {
          const kept = held?.values.get(name);
          if (kept !== undefined) values.set(name, kept);
          return (
            earlier.variables.find((variable) => variable.secret && variable.name === name) ??
            fail('The profile cannot be saved', `${name} has no value.`)
          );
        }
        const encrypted = this.#encrypt(value);
        if (encrypted === undefined) values.set(name, value);
        return { name, secret, encrypted };
      };
      const { variables, userAgent, logLevel } = settings;
      profiles.set(profile, {
        variables: variables.map(store),
        userAgent: userAgent?.trim() || undefined,
        logLevel,
      });
      await writeProfiles(this.#env, profiles);
      const isNew = [...values].some(([name, value]) => held?.values.get(name) !== value);
      if (held || isNew)
        this.#forThisRun.set(profile, { values, edition: (held?.edition ?? 0) + Number(isNew) });
    };
    return this.#inTurn(() => editingProfiles(this.#env, edit));
  }

  #encrypt(value: string): string | undefined {
    try {
      if (!this.#keychain?.isAvailable()) return undefined;
      return Buffer.from(this.#keychain.encrypt(value)).toString('base64');
    } catch (error) {
      return fail('The keychain refused a secret', messageOf(error));
    }
  }

  #decrypt(encrypted: string): string | undefined {
    try {
      return this.#keychain?.isAvailable()
        ? this.#keychain.decrypt(Buffer.from(encrypted, 'base64'))
        : undefined;
    } catch {
      // It is locked, or holds another key than it did.
      return undefined;
    }
  }

  #reveal(
    profile: string,
    { name, encrypted }: StoredVariable,
    env: NodeJS.ProcessEnv,
  ): { source: SecretSource; value?: string } {
    const value = encrypted ? this.#decrypt(encrypted) : this.#forThisRun.get(profile)?.values.get(name);
    if (value) return { source: encrypted ? 'keychain' : 'this-run', value };
    return env[name] ? { source: 'environment', value: env[name] } : { source: 'missing' };
  }

  #missing(profile: string, { name, encrypted }: StoredVariable): Diagnostic {
    const reason = !encrypted
      ? 'was not stored, because there was no keychain'
      : this.#keychain
        ? 'cannot be decrypted: the system keychain is locked or has changed'
        : 'is in the system keychain, which only the window can open';
    const unlocking = encrypted ? 'Unlock the keychain and restart the app. Or enter' : 'Enter';
    const remedy = this.#keychain
      ? `${unlocking} the value again on the Providers screen`
      : `Set ${name} in the environment`;
    return errorDiagnostic(
      `The secret ${name} is not available`,
      `The launch profile of ${profile} sets ${name}, but its value ${reason}. Without it the provider might ` +
        `use other credentials, so it was not configured. ${remedy}, or remove it from the profile.`,
    );
  }

  #start(
    address: ProviderAddress,
    { variables, userAgent, logLevel }: StoredProfile,
    binary: string,
    inherited: NodeJS.ProcessEnv,
  ): ProfiledStart {
    const profile = profileName(address);
    const values = variables.map((variable) => ({
      ...variable,
      value: variable.secret ? this.#reveal(profile, variable, inherited).value : variable.value,
    }));
    const env: NodeJS.ProcessEnv = {
      ...inherited,
      ...(logLevel && logVariables(logLevel, binary, address.type)),
      ...Object.fromEntries(values.map(({ name, value }) => [name, value])),
    };
    if (userAgent) env.TF_APPEND_USER_AGENT = `${env.TF_APPEND_USER_AGENT ?? ''} ${userAgent}`.trim();
    const missing = values.filter(({ value }) => value === undefined);
    return {
      env,
      secrets: values.flatMap(({ secret, value }) => (secret && value ? [value] : [])),
      refusal: missing.length > 0 ? missing.map((variable) => this.#missing(profile, variable)) : undefined,
    };
  }
}
