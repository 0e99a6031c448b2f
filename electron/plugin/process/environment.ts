import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { LOG_LEVELS, type LogLevel } from '../../common/launch/profile.ts';
import { clientCertificate } from './certificate.ts';

const MAGIC_COOKIE = 'd602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2';
const NOT_INHERITED = /^(?:PLUGIN_|ELECTRON_RUN_AS_NODE$)/;
/** A socket's path holds 103 bytes on macOS. Our folder takes 17 of them, and the provider's file name 17. */
const MAX_TEMPORARY_BYTES = 69;

/** On Windows a provider listens on a port, and TMPDIR is at most a Unix shell's idea of a path. */
const temporaryFolder = (env: NodeJS.ProcessEnv): string =>
  (process.platform !== 'win32' && env.TMPDIR) || os.tmpdir();

const isUsable = (folder: string): boolean =>
  process.platform === 'win32' || (path.isAbsolute(folder) && fs.existsSync(folder));

const isTooLong = (folder: string): boolean =>
  process.platform !== 'win32' && Buffer.byteLength(folder) > MAX_TEMPORARY_BYTES;

const canHoldSockets = (folder: string): boolean => isUsable(folder) && !isTooLong(folder);

/** The user's temporary folder, if it is sound but its path may be too long for a socket. */
export function longTemporaryFolder(env: NodeJS.ProcessEnv): string | undefined {
  const folder = temporaryFolder(env);
  return isUsable(folder) && isTooLong(folder) ? path.resolve(folder) : undefined;
}

/** A path for a private folder, not yet made, short enough to hold a socket. */
export function chooseSocketFolder(env: NodeJS.ProcessEnv): string {
  const usual = temporaryFolder(env);
  return path.join(canHoldSockets(usual) ? usual : '/tmp', `pwb-${randomBytes(6).toString('hex')}`);
}

const typeByName = (binary: string): string | undefined =>
  /^terraform-provider-([a-z\d-]+)/i.exec(path.basename(binary))?.[1];

const ownLogLevel = (type: string | undefined, level: LogLevel): NodeJS.ProcessEnv =>
  type ? { [`TF_LOG_PROVIDER_${type.toUpperCase().replaceAll('-', '_')}`]: level } : {};

/** Providers leave these two variables to the CLIs, and do not read them. */
export function askedLogLevel({
  TF_LOG_PROVIDER: own,
  TF_LOG: general,
}: NodeJS.ProcessEnv): LogLevel | undefined {
  return LOG_LEVELS.find((level) => level === (own || general)?.toLowerCase());
}

/** Unset log levels mean trace, which costs a provider more time than the calls themselves. */
function usualLogs(binary: string, env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const asked = askedLogLevel(env);
  return { TF_LOG_SDK: asked ?? 'off', ...ownLogLevel(typeByName(binary), asked ?? 'warn') };
}

/** A provider goes by the type that it was built as, which either its file or its address may give away. */
export function logVariables(level: LogLevel, binary: string, type: string): NodeJS.ProcessEnv {
  return {
    TF_LOG: level.toUpperCase(),
    TF_LOG_SDK: level,
    ...ownLogLevel(type, level),
    ...ownLogLevel(typeByName(binary), level),
  };
}

/** Windows ignores case in names. Of two spellings Node would pass the first in the alphabet, not the one set last. */
function withoutRespellings(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  if (process.platform !== 'win32') return env;
  return Object.fromEntries(
    new Map(Object.entries(env).map((entry) => [entry[0].toUpperCase(), entry])).values(),
  );
}

export function providerEnvironment(
  binary: string,
  env: NodeJS.ProcessEnv,
  socketFolder: string,
): NodeJS.ProcessEnv {
  return withoutRespellings({
    ...usualLogs(binary, env),
    // Go collects garbage whenever its heap has doubled, which takes a quarter of a provider's time.
    // Waiting until it has tripled saves most of that. More would cost large providers too much memory.
    GOGC: '200',
    // HashiCorp's update check, for a provider that links it in.
    CHECKPOINT_DISABLE: '1',
    ...Object.fromEntries(Object.entries(env).filter(([name]) => !NOT_INHERITED.test(name))),
    // Older providers put their socket in TMPDIR, whatever they are told.
    ...(!isUsable(temporaryFolder(env)) && { TMPDIR: path.dirname(socketFolder) }),
    TF_PLUGIN_MAGIC_COOKIE: MAGIC_COOKIE,
    PLUGIN_PROTOCOL_VERSIONS: '5,6',
    PLUGIN_CLIENT_CERT: clientCertificate().cert,
    PLUGIN_UNIX_SOCKET_DIR: socketFolder,
    PLUGIN_MIN_PORT: '10000',
    PLUGIN_MAX_PORT: '25000',
  });
}
