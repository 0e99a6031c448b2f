import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { clientCertificate } from './certificate.ts';

const MAGIC_COOKIE = 'd602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2';
const NOT_INHERITED = /^(?:PLUGIN_|ELECTRON_RUN_AS_NODE$)/;
/** A socket's path holds 103 bytes on macOS. Our folder takes 17 of them, and the provider's file name 17. */
const MAX_TEMPORARY_BYTES = 69;

const temporaryFolder = (env: NodeJS.ProcessEnv): string => env.TMPDIR || os.tmpdir();

function canHoldSockets(folder: string): boolean {
  if (process.platform === 'win32') return true;
  return Buffer.byteLength(folder) <= MAX_TEMPORARY_BYTES && path.isAbsolute(folder) && fs.existsSync(folder);
}

/** A path for a private folder, not yet made, short enough to hold a socket. */
export function chooseSocketFolder(env: NodeJS.ProcessEnv): string {
  const usual = temporaryFolder(env);
  return path.join(canHoldSockets(usual) ? usual : '/tmp', `pwb-${randomBytes(6).toString('hex')}`);
}

/** Unset log levels mean trace, which costs a provider more time than the calls themselves. */
function quietLogs(binary: string): NodeJS.ProcessEnv {
  const type = /^terraform-provider-([a-z\d-]+)/i.exec(path.basename(binary))?.[1];
  return {
    TF_LOG_SDK: 'off',
    ...(type && { [`TF_LOG_PROVIDER_${type.toUpperCase().replaceAll('-', '_')}`]: 'warn' }),
  };
}

export function providerEnvironment(
  binary: string,
  env: NodeJS.ProcessEnv,
  socketFolder: string,
): NodeJS.ProcessEnv {
  return {
    ...quietLogs(binary),
    ...Object.fromEntries(Object.entries(env).filter(([name]) => !NOT_INHERITED.test(name))),
    // Older providers put their socket in TMPDIR, whatever they are told.
    ...(!canHoldSockets(temporaryFolder(env)) && { TMPDIR: path.dirname(socketFolder) }),
    TF_PLUGIN_MAGIC_COOKIE: MAGIC_COOKIE,
    PLUGIN_PROTOCOL_VERSIONS: '5,6',
    PLUGIN_CLIENT_CERT: clientCertificate().cert,
    PLUGIN_UNIX_SOCKET_DIR: socketFolder,
    PLUGIN_MIN_PORT: '10000',
    PLUGIN_MAX_PORT: '25000',
  };
}
