// Which of a workspace's providers another binary is a version of, and what ties the workspace to the old one.
import type { ProviderBinary } from '../../catalog/binary.ts';
import { satisfies } from '../../catalog/constraints.ts';
import { LOCK_FILE, readLockFileWithin } from '../../catalog/lock-file.ts';
import { makeRequest, type WantedProvider } from '../../catalog/request.ts';
import { compareVersionTexts } from '../../catalog/versions.ts';
import {
  formatProviderAddress,
  type ProviderAddress,
  sameProvider,
} from '../../common/addresses/provider.ts';
import type { EntryName } from '../../common/upgrades/schema-diff.ts';
import { type Diagnostic, diagnosticsOf, fail, warningDiagnostic } from '../../common/values/diagnostics.ts';
import { loadConfiguration, type LoadOptions } from '../../language/config/load.ts';
import type { Configuration, Module } from '../../language/config/model.ts';
import type { State } from '../../state/model.ts';
import { peekState } from '../../state/store.ts';
import type { Base } from '../../workspace/reach.ts';
import { isBuiltin, modulesOf, requirementsOf, storedProviders, wantedBy } from '../provider-requirements.ts';

export interface UpgradedProvider {
  /** With its host. */
  readonly address: ProviderAddress;
  /** One of the ways in which the workspace writes it. */
  readonly spelling: ProviderAddress;
  readonly wanted: WantedProvider;
  /** Whether an address, as the configuration or the state spells it, means this provider. */
  readonly isMeantBy: (address: ProviderAddress) => boolean;
}

const KINDS = { managed: 'resource', data: 'data', ephemeral: 'ephemeral' } as const;

/** `name` is a local name in the root module or a source address. Without one, the binary's own address decides. */
export function findUpgraded(
  root: Module,
  state: State,
  binary: ProviderBinary,
  name: string | undefined,
): UpgradedProvider {
  const all = requirementsOf(root, storedProviders(state))
    .filter((requirement) => !isBuiltin(requirement))
    .map((requirement): UpgradedProvider => {
      const wanted = wantedBy(requirement);
      const { spellings } = requirement;
      return {
        address: makeRequest(wanted, []).choices[0],
        spelling: spellings[0] ?? wanted.address,
        wanted,
        isMeantBy: (address) => spellings.some((spelling) => sameProvider(spelling, address)),
      };
    });
  const local = name === undefined ? undefined : root.requiredProviders.get(name)?.address;
  const fitting = all.filter(({ address, isMeantBy }) => {
    if (name === undefined) return address.type === binary.address.type;
    return local ? isMeantBy(local) : `/${formatProviderAddress(address)}`.endsWith(`/${name}`);
  });
  const [only, other] =
    fitting.length > 1 ? fitting.filter(({ address }) => sameProvider(address, binary.address)) : fitting;
  if (only && !other) return only;
  const listed = all.map(({ address }) => formatProviderAddress(address)).join(', ');
  const wanted = JSON.stringify(name ?? binary.address.type);
  return fail(
    fitting.length > 1
      ? `The workspace has several providers ${wanted}`
      : `The workspace has no provider ${wanted}`,
    listed ? `Name the one that ${binary.path} is to replace: ${listed}.` : 'It uses no provider at all.',
  );
}

/** The provider's settings, and the types and functions that the configuration or the state uses. */
function usedEntries(
  { root, sources }: Configuration,
  state: State,
  { isMeantBy }: UpgradedProvider,
): EntryName[] {
  const used = new Map<string, EntryName>();
  const add = (kind: EntryName['kind'], type = ''): void => {
    used.set(`${kind} ${type}`, { kind, type });
    if (kind === 'resource') add('identity', type);
  };
  add('provider');
  const localNames = new Set<string>();
  for (const { requiredProviders, resources, providerMeta } of modulesOf(root)) {
    const names = new Set(
      [...requiredProviders].flatMap(([name, { address }]) => (isMeantBy(address) ? name : [])),
    );
    for (const name of names) {
      localNames.add(name);
      if (providerMeta.has(name)) add('providerMeta');
    }
    for (const { mode, type, provider } of resources.values())
      if (names.has(provider.name)) add(KINDS[mode], type);
  }
  for (const { address, provider } of state.objects.values())
    if (isMeantBy(provider.provider)) add(KINDS[address.mode], address.type);
  // A mention in a comment counts too, which at worst shows one change more.
  for (const text of sources.values()) {
    for (const [, name = '', called] of text.matchAll(/\bprovider::([\w-]+)::(?:[\w-]+::)?([\w-]+)/g))
      if (localNames.has(name)) add('function', called);
  }
  return [...used.values()];
}

/** What the rehearsal passes over, and a real upgrade cannot. */
export async function versionNotices(
  base: Base,
  { wanted }: UpgradedProvider,
  { version }: ProviderBinary,
): Promise<Diagnostic[]> {
  const notices: Diagnostic[] = [];
  const subject = version === undefined ? 'a binary of unknown version' : `version ${version}`;
  try {
    const { locked, constraints: asked } = makeRequest(wanted, await readLockFileWithin(base));
    if (asked !== '' && (version === undefined || !satisfies(version, asked))) {
      const detail = `The configuration asks for "${asked}". Change that before you upgrade.`;
      notices.push(warningDiagnostic(`The version constraint does not allow ${subject}`, detail));
    }
    if (locked && (version === undefined || compareVersionTexts(version, locked.version) !== 0)) {
      const detail = `To move to ${subject}, ${LOCK_FILE} must change, as "pwb install --upgrade" or "tofu init -upgrade" makes it.`;
      notices.push(
        warningDiagnostic(`The lock file holds version ${locked.version}`, detail, { range: locked.range }),
      );
    }
  } catch (error) {
    notices.push(...diagnosticsOf(error).map((found) => ({ ...found, severity: 'warning' }) as const));
  }
  return notices;
}

/** What a workspace uses of the provider that the binary is a version of. Starts nothing, and bears with faulty files. */
export async function entriesUsedIn(
  options: LoadOptions,
  binary: ProviderBinary,
  name?: string,
): Promise<EntryName[]> {
  const { configuration } = await loadConfiguration(options);
  const { state } = await peekState(configuration.statePath);
  return usedEntries(configuration, state, findUpgraded(configuration.root, state, binary, name));
}
