import { z } from 'zod';
import type { Endpoint } from '../attach/reattach.ts';
import type { Diagnostic } from '../values/diagnostics.ts';
import { nothing, path, text } from './arguments.ts';
import type { Inventory, ReplacementView, RequirementView } from './catalog.ts';
import type { Consents } from './consent.ts';

export interface ProviderView {
  /** The local name. */
  readonly name: string;
  readonly source: string;
  readonly path?: string;
  readonly version?: string;
  /** The process that serves it, which someone else started. */
  readonly attached?: Endpoint;
  readonly protocol?: 5 | 6;
  /** `blocked` waits for the user to trust the folder. */
  readonly status: 'running' | 'stopped' | 'blocked' | 'unavailable';
  readonly problems: readonly Diagnostic[];
}

export interface CatalogView extends Inventory, Consents {
  /** What the open workspace needs. */
  readonly requirements: readonly RequirementView[];
}

const replacement = { from: text, to: text };

/** Every path here must be one that `providerCatalog` lists. */
export const providerRequests = {
  providerCatalog: nothing,
  providerExecutable: path,
  addProviderFolder: nothing,
  removeProviderFolder: path,
  decideProvider: z.strictObject({
    decision: z.enum(['use', 'lock', 'forget']),
    provider: text,
    path: path.optional(),
    shownHash: text.optional(),
  }),
  previewReplacement: z.strictObject(replacement),
  replaceProvider: z.strictObject({ ...replacement, fingerprint: text }),
  setProviderSource: z.strictObject({ name: text, source: z.string() }),
};

export interface ProviderAnswers {
  providerCatalog: CatalogView;
  /** A path to open: the package's own or, for a zip file, its unpacked executable's. */
  providerExecutable: string;
  /** Undefined if the dialog was cancelled. */
  addProviderFolder: string | undefined;
  previewReplacement: ReplacementView;
  replaceProvider: { backup?: string };
}

export type ProviderEvent = { readonly kind: 'providers'; readonly providers: readonly ProviderView[] };
