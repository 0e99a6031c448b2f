import type { Keychain } from '../../catalog/launch-profiles.ts';
import type { MenuEntry } from '../../common/contract/desktop.ts';
import type { PathUse } from '../../common/contract/path-arguments.ts';
import { fail } from '../../common/values/diagnostics.ts';
import type { PathGrants } from './grants.ts';

export interface PathDialog {
  /** `save` names a file that need not exist. */
  readonly kind: 'file' | 'folder' | 'save';
  readonly title: string;
  /** The label of the button that accepts. */
  readonly action?: string;
  readonly suggestion?: string;
  /** What the window may then do with the path. By default it may read a chosen file, and no more. */
  readonly grants?: PathUse;
}

/** Asked in a native dialog, which the page can neither word nor answer. */
export interface Question {
  readonly message: string;
  readonly detail: string;
  /** The label of the button that accepts. */
  readonly action: string;
  readonly checkbox?: string;
}

export interface Consent {
  readonly isChecked: boolean;
}

/** Gives nothing if the user declines. */
export type Ask = (question: Question) => Promise<Consent | undefined>;

/** What a session needs of Electron. */
export interface Desktop {
  choosePath(dialog: PathDialog): Promise<string | undefined>;
  /** The signal declines. */
  ask(question: Question, signal: AbortSignal): Promise<Consent | undefined>;
  setMenu(entries: readonly MenuEntry[]): void;
  copyText(text: string): void;
  openLink(link: URL): Promise<void>;
  readonly keychain: Keychain;
}

/** The same desktop, whose dialogs grant what the user chooses in them. */
export function granting(desktop: Desktop, grants: PathGrants): Desktop {
  return {
    ...desktop,
    async choosePath(dialog) {
      const chosen = await desktop.choosePath(dialog);
      const use = dialog.grants ?? (dialog.kind === 'file' ? 'read' : undefined);
      if (use && chosen !== undefined)
        await (use === 'open' ? grants.grantChosen(chosen) : grants.grant(use, chosen));
      return chosen;
    },
  };
}

/** Links come from providers' descriptions, and other schemes can start programs. */
export function checkedLink(link: string): URL {
  const url = URL.canParse(link) ? new URL(link) : undefined;
  if (url?.protocol !== 'https:') fail('Only https links are opened', link);
  // What stands before an @ can pose as the host.
  if (url.username || url.password) fail('A link with a user name is not opened', link);
  return url;
}
