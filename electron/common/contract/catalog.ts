// What is known of the providers on this machine, as the window and `pwb providers` show it.
import type { Endpoint } from '../attach/reattach.ts';
import type { Diagnostic } from '../values/diagnostics.ts';

/** How a provider was found. The keys are part of `pwb providers --json`. */
export const ORIGINS = {
  attached: 'attached',
  opened: 'opened by hand',
  remembered: 'chosen for this workspace',
  'dev-override': 'dev_overrides',
  'plugin-dir': '--plugin-dir',
  workspace: '.terraform/providers',
  'workspace-plugins': '.terraform/plugins',
  'plugin-path': 'PWB_PLUGIN_PATH',
  added: 'added folder',
  installed: 'installed here',
  mirror: 'filesystem_mirror',
  'implicit-mirror': 'implicit mirror',
  nix: 'Nix profile',
  'plugin-cache': 'plugin cache',
} as const;

export type Origin = keyof typeof ORIGINS;
export type Layout = 'unpacked' | 'packed' | 'flat';

export interface PackageView {
  /** Absent where the path names no host and namespace. */
  readonly address?: string;
  readonly type: string;
  readonly version?: string;
  readonly platform: string;
  /** The executable, or the zip file. */
  readonly path: string;
  readonly layout: Layout;
  readonly origin: Origin;
  /** The workspace, and not the user, decides what its path leads to. */
  readonly namedByWorkspace?: boolean;
  /** Why no workspace picks it up by itself. */
  readonly passedOver?: string;
}

export interface PlaceView {
  readonly path: string;
  readonly origin: Origin;
  readonly exists: boolean;
  readonly providers: number;
  /** False for an implicit mirror that the CLI configuration turns off. */
  readonly searched: boolean;
}

export interface NearMiss extends PackageView {
  /** Why it was not taken. */
  readonly reason: string;
  /** `use` runs it in this workspace only; `replace` moves the workspace to its address; `lock` locks its version. */
  readonly remedies: readonly ('use' | 'replace' | 'lock')[];
}

/** `unverifiable`: the lock file has no hash of a kind that fits. `bypassed`: the user's choice comes first. */
export type HashVerdict = 'verified' | 'unlocked' | 'unverifiable' | 'bypassed' | 'mismatch';

export interface RequirementView {
  readonly address: string;
  /** Its local names in the root module. */
  readonly names: readonly string[];
  /** No configuration asks for it any more. */
  readonly onlyInState: boolean;
  readonly constraints: string;
  readonly locked?: { readonly version: string; readonly hashes: readonly string[] };
  readonly status: 'found' | 'missing' | 'mismatch' | 'blocked';
  readonly selected?: PackageView;
  /** The running process that serves it, in place of any package. */
  readonly attached?: Endpoint;
  /** Why that one. */
  readonly reason?: string;
  readonly verdict?: HashVerdict;
  /** Of the selected package, if there was anything to compare them with. */
  readonly hashes: readonly string[];
  readonly close: readonly NearMiss[];
  readonly problems: readonly Diagnostic[];
}

export interface Inventory {
  readonly platform: string;
  readonly packages: readonly PackageView[];
  readonly places: readonly PlaceView[];
  readonly cliConfigFiles: readonly string[];
  readonly problems: readonly Diagnostic[];
}

/** What replacing a provider's address would change. */
export interface ReplacementView {
  readonly from: string;
  readonly to: string;
  /** The addresses of the objects in state. */
  readonly objects: readonly string[];
  /** The local names in the root module whose source follows. */
  readonly sources: readonly string[];
  /** Says where the old address is still asked for: child modules and JSON files are not edited. */
  readonly warnings: readonly Diagnostic[];
  /** Of the state that was previewed. */
  readonly fingerprint: string;
}

const VERDICTS: Readonly<Record<HashVerdict, string>> = {
  verified: 'hash verified',
  unlocked: 'not locked',
  unverifiable: 'no hash to verify it by',
  bypassed: 'bypasses the lock file',
  mismatch: 'hash mismatch',
};

/** How a requirement stands, in a few words. */
export function standingOf({ status, verdict, selected, attached }: RequirementView): string {
  if (attached) return 'attached';
  if (verdict) return VERDICTS[verdict];
  return status === 'blocked' ? 'not trusted' : selected ? 'cannot be used' : 'not found';
}
