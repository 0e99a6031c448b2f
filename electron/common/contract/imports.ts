import { z } from 'zod';
import type { ImportRow, ObjectKey, UnreadRow } from '../imports/row.ts';
import type { RowStatus } from '../imports/status.ts';
import type { Diagnostic } from '../values/diagnostics.ts';
import { nothing, path, text } from './arguments.ts';

/** A row without its id, which can be a secret. */
export interface RowView extends Omit<ImportRow, 'object'> {
  readonly by: ObjectKey['kind'];
  /** The id, or the identity as JSON. Masked once it is known to be a secret. */
  readonly shownId: string;
}

export interface ImportRowView {
  readonly key: number;
  readonly row: RowView;
  readonly status: RowStatus;
  /** It is `managed` or `duplicate` by its looks, and has not been checked. */
  readonly isGuess: boolean;
  /** The user has not left it out. */
  readonly selected: boolean;
  /** Where the object goes, or is already. */
  readonly address?: string;
  /** The block was there before. */
  readonly isExisting: boolean;
  /** The reason for its status, in one line. */
  readonly note?: string;
  /** Another whenever its details may have changed. */
  readonly revision: number;
}

export interface ImportActivity {
  readonly kind: 'checking' | 'writing';
  /** How many rows it began with or was joined by. */
  readonly total: number;
}

export interface UnreadView extends UnreadRow {
  /** The file's name, or words for the paste. */
  readonly source: string;
}

/** All of the list but its rows. */
export interface ImportStanding {
  readonly unread: readonly UnreadView[];
  readonly activity?: ImportActivity;
  /** What kept the last check from starting. */
  readonly failure?: readonly Diagnostic[];
}

export interface ImportRowDetails {
  /** Secrets stand in it as variables. */
  readonly configuration?: string;
  /** For `lines` and `reveal`: the change that a plan would make, or else the object as it was read. */
  readonly subject?: { readonly planId: string; readonly key: string };
  readonly diagnostics: readonly Diagnostic[];
}

/** Why an object needs no row. */
export interface KnownObject {
  readonly status: 'managed' | 'duplicate';
  readonly note: string;
}

export interface RowsPreview {
  readonly rows: readonly (RowView & { readonly known?: KnownObject })[];
  readonly unread: readonly UnreadRow[];
}

export interface WrittenFileView {
  readonly name: string;
  readonly isNew: boolean;
  /** What goes into it, in words. */
  readonly contents: string;
  /** The start of its text, unless that is secret. */
  readonly text?: string;
}

export interface WritingView {
  readonly count: number;
  readonly files: readonly WrittenFileView[];
}

export interface ImportProviderView {
  readonly name: string;
  readonly takesSettings: boolean;
  readonly resources: readonly string[];
  readonly lists: readonly string[];
  /** For each type that has an identity, the members that an import needs. */
  readonly identities: ReadonlyMap<string, readonly string[]>;
}

export interface FoundView {
  readonly key: number;
  readonly displayName: string;
  /** JSON. */
  readonly identity: string;
  readonly name: string;
  readonly known?: KnownObject;
}

export const MAX_LISTED = 100_000;

const listing = z.strictObject({
  /** `aws` or `aws.west`. */
  provider: text,
  type: text,
  /** The list resource's arguments, in HCL. */
  filter: z.string(),
  limit: z.int().min(1).max(MAX_LISTED),
});

export type Listing = z.infer<typeof listing>;

export interface DiscoveryStanding {
  readonly listing?: Listing;
  readonly phase: 'idle' | 'listing' | 'listed' | 'stopped';
  readonly diagnostics: readonly Diagnostic[];
}

const row = z.strictObject({
  type: text,
  name: text.optional(),
  address: text.optional(),
  provider: text.optional(),
  object: z.discriminatedUnion('kind', [
    z.strictObject({ kind: z.literal('id'), id: text }),
    z.strictObject({ kind: z.literal('identity'), json: text }),
  ]),
});

const keys = z.array(z.int());
const mode = z.enum(['state', 'config-only']);

export type ImportMode = z.infer<typeof mode>;

export const importRequests = {
  importList: nothing,
  importProviders: nothing,
  previewImportText: z.string(),
  addImportText: z.string(),
  isImportFile: z.strictObject({ path, isExpected: z.boolean() }),
  /** Without a path, it asks for one. */
  addImportFile: z.strictObject({ path: path.optional() }),
  addImportRow: row,
  /** Without an object, it keeps its own. */
  editImportRow: z.strictObject({ key: z.int(), row: row.partial({ object: true }) }),
  selectImportRows: z.strictObject({ keys, selected: z.boolean() }),
  /** Compares the unchecked rows with the state again. */
  markImportRows: nothing,
  removeImportRows: keys,
  dismissUnreadRows: nothing,
  /** They join a check that is running. */
  checkImportRows: keys,
  cancelImportRows: keys,
  importRowDetails: z.int(),
  previewImport: mode,
  endImportPreview: nothing,
  /** Writes what was last previewed. Answers with the number of objects. */
  commitImport: nothing,
  /** Writes the block of a row that stayed out, with an `import` block. */
  writeImportRow: z.int(),
  discovery: nothing,
  discover: listing,
  stopDiscovery: nothing,
  addDiscovered: keys,
};

export interface ImportAnswers {
  importList: { readonly rows: readonly ImportRowView[]; readonly standing: ImportStanding };
  importProviders: readonly ImportProviderView[];
  previewImportText: RowsPreview;
  /** The calls that add rows answer with their keys. */
  addImportText: readonly number[];
  isImportFile: boolean;
  /** Undefined if the dialog was cancelled. */
  addImportFile: readonly number[] | undefined;
  addImportRow: readonly number[];
  importRowDetails: ImportRowDetails;
  previewImport: WritingView;
  commitImport: number;
  /** The block's address. */
  writeImportRow: string;
  discovery: { readonly found: readonly FoundView[]; readonly standing: DiscoveryStanding };
  addDiscovered: readonly number[];
}

export type ImportEvent =
  | {
      readonly kind: 'import-rows';
      /** A key that is new goes last. */
      readonly changed: readonly ImportRowView[];
      readonly removed: readonly number[];
    }
  | { readonly kind: 'import-standing'; readonly standing: ImportStanding }
  /** They take the places from `from` on, and nothing stays behind them. */
  | { readonly kind: 'discovered'; readonly from: number; readonly found: readonly FoundView[] }
  | { readonly kind: 'discovery-standing'; readonly standing: DiscoveryStanding };
