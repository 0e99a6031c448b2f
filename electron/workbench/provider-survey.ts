import { providerFinder, type ProviderSearch, type Resolution } from '../catalog/locate.ts';
import { nearMisses } from '../catalog/not-found.ts';
import { packageView } from '../catalog/packages.ts';
import { formatProviderAddress, type ProviderAddress, sameProvider } from '../common/addresses/provider.ts';
import type { RequirementView } from '../common/contract/catalog.ts';
import { loadConfiguration } from '../language/config/load.ts';
import type { Module } from '../language/config/model.ts';
import type { VariableFlag } from '../language/variables/inputs.ts';
import { peekState } from '../state/store.ts';
import {
  isBuiltin,
  modulesOf,
  type Requirement,
  requirementsOf,
  storedProviders,
  wantedBy,
} from './provider-requirements.ts';

export interface SurveyOptions extends ProviderSearch {
  /** A module's source or the state's path may depend on them. */
  readonly variables?: readonly VariableFlag[];
}

/** One provider that a workspace needs, and what the search made of it. */
export interface Surveyed {
  /** The address that the workspace knows it by. Its host is empty while nothing has settled it. */
  readonly address: ProviderAddress;
  readonly requirement: Requirement;
  readonly resolution: Resolution;
  readonly view: RequirementView;
}

function namesIn({ requiredProviders }: Module, { spellings }: Requirement): string[] {
  return [...requiredProviders]
    .filter(([, { address }]) => spellings.some((spelling) => sameProvider(spelling, address)))
    .map(([name]) => name);
}

function surveyed(root: Module, requirement: Requirement, resolution: Resolution): Surveyed {
  const { status, binary, request, selection, verification, sightings, problems } = resolution;
  const address = selection?.address ?? binary?.address ?? request?.settled ?? wantedBy(requirement).address;
  const others = sightings.filter(({ path }) => path !== selection?.sighting.path);
  const view = {
    address: formatProviderAddress(address),
    names: namesIn(root, requirement),
    onlyInState: modulesOf(root).every((module) => namesIn(module, requirement).length === 0),
    constraints: request?.constraints ?? requirement.constraints.join(', '),
    locked: request?.locked && { version: request.locked.version, hashes: request.locked.hashes },
    status,
    selected: selection && packageView(selection.sighting),
    attached: binary?.attached,
    reason: selection?.reason,
    verdict: verification?.verdict,
    hashes: verification?.hashes ?? [],
    close: request ? nearMisses(request, others) : [],
    problems,
  };
  return { address, requirement, resolution, view };
}

/** What each provider of the modules and the state resolves to, and why. It starts none of them. */
export async function surveyProviders(options: SurveyOptions): Promise<Surveyed[]> {
  const { root, statePath } = (await loadConfiguration(options)).configuration;
  // A state that cannot be read is reported by what needs its content.
  const snapshot = await peekState(statePath).catch(() => undefined);
  const requirements = requirementsOf(root, storedProviders(snapshot?.state)).filter(
    (each) => !isBuiltin(each),
  );
  const find = providerFinder(requirements.map(wantedBy), options);
  return Promise.all(requirements.map(async (each) => surveyed(root, each, await find(wantedBy(each)))));
}
