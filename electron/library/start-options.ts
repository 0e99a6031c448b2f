import type { StartOptions } from '../plugin/start.ts';
import { checkPath, type Expected } from './arguments.ts';
import type { OpenProviderOptions } from './provider-types.ts';

export const START_OPTIONS: Expected<OpenProviderOptions> = {
  cwd: 'a string',
  env: 'a plain object',
  signal: 'an AbortSignal',
  startTimeoutMs: 'a positive whole number',
};

export function startOptions(
  path: string,
  { cwd = process.cwd(), env, signal, startTimeoutMs }: OpenProviderOptions,
): Pick<StartOptions, 'path' | 'cwd' | 'env' | 'signal' | 'handshakeTimeoutMs'> {
  checkPath('path', path);
  return { path, cwd, env, signal, handshakeTimeoutMs: startTimeoutMs };
}
