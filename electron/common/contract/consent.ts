// What the user allows in native dialogs. The page can have one shown, and can withdraw what was allowed.
import { z } from 'zod';
import { nothing, path, text } from './arguments.ts';

export interface AllowedPath {
  /** The workspace's folder, or the state file whose providers' settings name it. */
  readonly from: string;
  /** A folder stands for all that is in it. */
  readonly path: string;
  readonly access: 'read' | 'write';
}

export interface Consents {
  readonly trustedFolders: readonly string[];
  readonly allowedPaths: readonly AllowedPath[];
  readonly allowedProviders: readonly string[];
}

export const consentRequests = {
  trustFolder: nothing,
  withdrawTrust: path,
  /** The tickets of diagnostics. */
  allowPaths: z.array(z.int()).min(1).readonly(),
  withdrawPath: z.strictObject({ from: path, path }),
  withdrawProvider: text,
};

export interface ConsentAnswers {
  /** Whether all of them are allowed now. */
  allowPaths: boolean;
}

export type ConsentEvent = { readonly kind: 'paths-allowed' };
