import fs from 'node:fs/promises';
import {
  formatProviderAddress,
  isPublicRegistry,
  LEGACY_NAMESPACE,
  parseProviderAddress,
  type ProviderAddress,
  sameProvider,
  TERRAFORM_REGISTRY,
} from '../common/addresses/provider.ts';
import type { ReplacementView } from '../common/contract/catalog.ts';
import { isNativeSyntax } from '../common/forms/outline.ts';
import { requirementsOf, withRequirement } from '../common/forms/requirements.ts';
import {
  DiagnosticError,
  fail,
  hasErrors,
  messageOf,
  warningDiagnostic,
} from '../common/values/diagnostics.ts';
import { loadConfiguration } from '../language/config/load.ts';
import type { Configuration } from '../language/config/model.ts';
import { writePrivateFile } from '../state/private-files.ts';
import { openState, peekState, type StateSnapshot } from '../state/store.ts';
import type { Documents } from '../workspace/documents.ts';
import { couldMean, modulesOf, storedProviders } from './provider-requirements.ts';
import type { SurveyOptions } from './provider-survey.ts';

export interface Replacement {
  /** Either may leave out the host. */
  readonly from: string;
  readonly to: string;
  /** Leaves the configuration alone, as the CLIs' `state replace-provider` does. */
  readonly stateOnly?: boolean;
}

interface Worked {
  readonly view: ReplacementView;
  readonly from: ProviderAddress;
  readonly to: ProviderAddress;
}

const addressOf = (text: string): ProviderAddress =>
  parseProviderAddress(text.trim()) ??
  fail(`"${text}" is not a source address`, 'Write HOST/NAMESPACE/TYPE, or NAMESPACE/TYPE.');

const means = (written: ProviderAddress, full: ProviderAddress): boolean =>
  sameProvider(written, full) || couldMean(written, full);

async function configurationOf(options: SurveyOptions): Promise<Configuration> {
  const { configuration, stateProblems } = await loadConfiguration(options);
  if (hasErrors(stateProblems)) throw new DiagnosticError(stateProblems);
  return configuration;
}

async function workOut(
  replacement: Replacement,
  { root }: Configuration,
  { state, fingerprint }: StateSnapshot,
  documents: Documents,
): Promise<Worked> {
  const [oldWritten, newWritten] = [addressOf(replacement.from), addressOf(replacement.to)];
  const declared = modulesOf(root).flatMap(({ requiredProviders }) =>
    [...requiredProviders.values()].map(({ address }) => address),
  );
  const stored = storedProviders(state);
  const matching = stored.filter((address) => means(oldWritten, address));
  if (matching.length > 1)
    fail(
      `${replacement.from} is ambiguous`,
      `The state has ${matching.map(formatProviderAddress).join(' and ')}.`,
    );
  const from = matching[0] ?? declared.find((address) => means(oldWritten, address)) ?? oldWritten;
  const usualHost = isPublicRegistry(from.host) ? from.host : TERRAFORM_REGISTRY;
  const to = [...declared, ...stored].find((address) => address.host && means(newWritten, address)) ?? {
    ...newWritten,
    host: newWritten.host || usualHost,
  };
  if (to.namespace === LEGACY_NAMESPACE || sameProvider(from, to))
    fail('Nothing to replace it with', `${replacement.to} must be another address, with a namespace.`);

  const isOld = (address: ProviderAddress): boolean => means(address, from) && !means(address, to);
  const written = new Set(requirementsOf(await documents.parse()).map(({ name }) => name));
  const hasJson = (await documents.read()).some(({ name }) => !isNativeSyntax(name));
  const sources = [...root.requiredProviders]
    .filter(
      ([name, { address }]) => !replacement.stateOnly && isOld(address) && (written.has(name) || !hasJson),
    )
    .map(([name]) => name);
  const objects = [...state.objects].filter(([, { provider }]) => sameProvider(provider.provider, from));
  const [fromText, toText] = [formatProviderAddress(from), formatProviderAddress(to)];
  if (objects.length + sources.length === 0)
    fail(
      `Nothing here uses ${fromText}`,
      stored.map((address) => `The state has ${formatProviderAddress(address)}.`).join(' '),
    );
  const remaining = warningDiagnostic(
    `The configuration will still ask for ${fromText}`,
    'Change its source in the remaining required_providers blocks, or the next apply brings the old address back.',
  );
  const warnings = declared.filter(isOld).length > sources.length ? [remaining] : [];
  const view = {
    from: fromText,
    to: toText,
    objects: objects.map(([id]) => id),
    sources,
    warnings,
    fingerprint,
  };
  return { view, from, to };
}

/** Changes nothing. */
export async function previewReplacement(
  replacement: Replacement,
  options: SurveyOptions,
  documents: Documents,
): Promise<ReplacementView> {
  const configuration = await configurationOf(options);
  return (await workOut(replacement, configuration, await peekState(configuration.statePath), documents))
    .view;
}

/** Named as the CLIs name theirs. The usual backup would be overwritten by the next apply. */
async function backUp(statePath: string): Promise<string> {
  const taken = (file: string): Promise<boolean> => fs.lstat(file).then(Boolean, () => false);
  let second = Math.floor(Date.now() / 1000);
  while (await taken(`${statePath}.${second}.backup`)) second++;
  const backup = `${statePath}.${second}.backup`;
  try {
    await writePrivateFile(backup, await fs.readFile(statePath));
  } catch (error) {
    fail('The state cannot be backed up', `${messageOf(error)}. Nothing was changed.`);
  }
  return backup;
}

/** Carries out what was previewed with this fingerprint. Returns the backup's path, if the state changed. */
export async function replaceProvider(
  replacement: Replacement & { readonly fingerprint: string },
  options: SurveyOptions,
  documents: Documents,
): Promise<string | undefined> {
  const configuration = await configurationOf(options);
  const store = await openState(configuration.statePath, { operation: 'edit' });
  try {
    if (store.fingerprint !== replacement.fingerprint)
      fail('The preview is stale', 'The state has changed since. Nothing was replaced.');
    const { view, from, to } = await workOut(replacement, configuration, store, documents);
    const backup = view.objects.length > 0 ? await backUp(configuration.statePath) : undefined;
    for (const name of view.sources) {
      // A source without a host suits both CLIs, and stays so.
      const hostless = configuration.root.requiredProviders.get(name)?.address.host === '';
      const source = hostless && isPublicRegistry(to.host) ? { ...to, host: '' } : to;
      await documents.change((files) => withRequirement(files, name, source));
    }
    if (backup) await store.commit([{ kind: 'replace-provider', from, to }]);
    return backup;
  } finally {
    await store.close();
  }
}
