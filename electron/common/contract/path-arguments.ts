// Which of the calls' arguments are paths, and what the window may do with each.
import type { z } from 'zod';
import { path } from './arguments.ts';
import { type Method, requests } from './requests.ts';

/** `open` is as a workspace or a provider, and includes `read`. `fill` moves a workspace into a folder. */
export type PathUse = 'read' | 'open' | 'fill';

/**
 * The grant that a call's paths need. A call that takes a `path` and is not named here is refused.
 * `listed` is for a handler that only looks the path up in a list which the main process made,
 * and `granting` for the call that makes a grant.
 */
export const PATH_USES: Readonly<Partial<Record<Method, PathUse | 'listed' | 'granting'>>> = {
  grantDropped: 'granting',
  open: 'open',
  addProvider: 'open',
  moveScratch: 'fill',
  isPlanFile: 'read',
  openPlanFile: 'read',
  isStateFile: 'read',
  openStateFile: 'read',
  isRecordingFile: 'read',
  openRecording: 'read',
  isImportFile: 'read',
  addImportFile: 'read',
  discardScratch: 'listed',
  providerExecutable: 'listed',
  removeProviderFolder: 'listed',
  withdrawTrust: 'listed',
  withdrawPath: 'listed',
  decideProvider: 'listed',
  chooseStateBinary: 'listed',
  compareBinaries: 'listed',
  usedEntries: 'listed',
  rehearseUpgrade: 'listed',
  replay: 'listed',
};

const EACH = '*';

export interface TextArgument {
  /** The keys that lead to it. `*` is each item of an array. */
  readonly route: readonly string[];
  readonly isPath: boolean;
}

const isPath = ({ def }: z.core.$ZodTypeInternals): boolean =>
  def.checks?.some((check) => path.def.checks?.at(-1) === check) ?? false;

function textsIn({ _zod: schema }: z.core.$ZodType, route: readonly string[]): TextArgument[] {
  const { def } = schema as z.core.$ZodTypes['_zod'];
  switch (def.type) {
    case 'string':
      return [{ route, isPath: isPath(schema) }];
    case 'object':
      return Object.entries(def.shape).flatMap(([key, member]) => textsIn(member, [...route, key]));
    case 'array':
      return textsIn(def.element, [...route, EACH]);
    case 'union':
      return def.options.flatMap((option) => textsIn(option, route));
    case 'optional':
    case 'nullable':
    case 'default':
    case 'readonly':
      return textsIn(def.innerType, route);
    // The recursive ones are types and preferences.
    case 'lazy':
    case 'undefined':
    case 'boolean':
    case 'number':
    case 'bigint':
    case 'enum':
    case 'literal':
      return [];
    default:
      throw new Error(`A path could hide in a schema of type ${def.type}.`);
  }
}

export const textArguments = (schema: z.core.$ZodType): TextArgument[] => textsIn(schema, []);

function follow(value: unknown, [key, ...rest]: readonly string[]): string[] {
  if (key === undefined) return typeof value === 'string' ? [value] : [];
  if (typeof value !== 'object' || value === null) return [];
  const inner: unknown[] = key === EACH ? Object.values(value) : [Reflect.get(value, key)];
  return inner.flatMap((item) => follow(item, rest));
}

export const takesPaths = (method: Method): boolean =>
  textArguments(requests[method]).some((text) => text.isPath);

/** The paths that a valid request names. */
export function pathsIn(method: Method, request: unknown): string[] {
  return textArguments(requests[method]).flatMap((text) => (text.isPath ? follow(request, text.route) : []));
}
