// What an install is about: which providers, under which address, in which version.
import { parseConstraints, satisfies } from '../../catalog/constraints.ts';
import type { Wish } from '../../catalog/install/obtain.ts';
import type { Addresses } from '../../catalog/install/offers.ts';
import { LOCK_FILE } from '../../catalog/lock-file.ts';
import { isLockOutdated, possibleAddresses } from '../../catalog/request.ts';
import {
  BUILTIN_PROVIDER,
  formatProviderAddress,
  OPENTOFU_REGISTRY,
  parseProviderAddress,
  type ProviderAddress,
  sameProvider,
  TERRAFORM_REGISTRY,
} from '../../common/addresses/provider.ts';
import { DiagnosticError, fail } from '../../common/values/diagnostics.ts';
import { couldMean } from '../provider-requirements.ts';
import type { Surveyed } from '../provider-survey.ts';

export interface InstallRequest {
  /** An address, or a local name in the workspace. Without one, all that the workspace needs. */
  readonly source?: string;
  readonly constraint?: string;
  /** Takes the newest version that fits, whatever the lock file selects. */
  readonly upgrade?: boolean;
}

export interface Target {
  readonly addresses: Addresses;
  /** Absent if the workspace does not need it. */
  readonly needed?: Surveyed;
}

/** The address under which the lock file, the state or an earlier installation has it. */
function addressInUse({ resolution: { request, selection } }: Surveyed): ProviderAddress | undefined {
  const origin = selection?.sighting.place.origin;
  const installed = origin === 'workspace' || origin === 'installed' ? selection?.address : undefined;
  return request?.locked?.address ?? request?.settled ?? installed;
}

/** A folder in which Terraform has settled the other sources without a host stays Terraform's. */
function defaultHost(survey: readonly Surveyed[]): string {
  const hosts = survey
    .filter(({ requirement }) => requirement.spellings.some(({ host }) => host === ''))
    .flatMap((each) => addressInUse(each)?.host ?? []);
  return hosts.length > 0 && !hosts.includes(OPENTOFU_REGISTRY) ? TERRAFORM_REGISTRY : OPENTOFU_REGISTRY;
}

function neededTarget(needed: Surveyed, survey: readonly Surveyed[]): Target {
  const inUse = addressInUse(needed);
  const written = needed.resolution.request?.address ?? needed.address;
  return { addresses: inUse ? [inUse] : possibleAddresses(written, defaultHost(survey)), needed };
}

export function targetCalled(source: string, survey: readonly Surveyed[]): Target {
  const targets = survey.map((needed) => neededTarget(needed, survey));
  const byName = targets.find(({ needed }) => needed?.view.names.includes(source));
  if (byName) return byName;
  const written =
    parseProviderAddress(source) ??
    fail(`"${source}" is not a provider address`, 'Write NAMESPACE/TYPE, or HOST/NAMESPACE/TYPE.');
  if (sameProvider(written, BUILTIN_PROVIDER)) fail(`${source} is built in`, 'It needs no installation.');
  const same = targets.find(({ addresses }) => addresses.some((address) => sameProvider(address, written)));
  if (same) return { ...same, addresses: [written] };
  return (
    targets.find(
      ({ addresses, needed }) => couldMean(written, addresses[0]) || needed?.view.address === source,
    ) ?? {
      addresses: possibleAddresses(written, defaultHost(survey)),
    }
  );
}

export function targetsOf(
  { source, constraint = '' }: InstallRequest,
  survey: readonly Surveyed[],
): Target[] {
  parseConstraints(constraint);
  return source === undefined
    ? survey.map((needed) => neededTarget(needed, survey))
    : [targetCalled(source, survey)];
}

/** Undefined for a provider that is to stay as it is. */
export function wishFor({ addresses, needed }: Target, asked: InstallRequest): Wish | undefined {
  const { source, constraint, upgrade } = asked;
  if (!needed) return { addresses, constraints: [constraint ?? ''] };
  const { request, status, selection, problems } = needed.resolution;
  if (!request) throw new DiagnosticError(problems);
  const { locked } = request;
  const origin = selection?.sighting.place.origin;
  const inUse = status === 'missing' ? undefined : selection?.sighting.version;
  const wish = { addresses, locked, constraints: [request.constraints, ...(constraint ? [constraint] : [])] };
  const isPresent = status === 'found' || status === 'blocked';
  // The user's own choices are overruled only for a provider that is named.
  const isChosen = origin === 'remembered' || origin === 'dev-override' || needed.view.attached !== undefined;
  if (source === undefined && (isChosen || (isPresent && !upgrade && origin !== 'installed')))
    return undefined;
  if (upgrade && source !== undefined) return wish;
  if (upgrade) return { ...wish, atLeast: inUse, onlyNewer: isPresent && !!locked && origin !== 'installed' };
  if (!locked) return source === undefined ? { ...wish, version: inUse } : wish;
  if (constraint && !satisfies(locked.version, constraint)) return wish;
  if (isLockOutdated(request)) {
    fail(
      `The locked version of ${formatProviderAddress(locked.address)} is no longer allowed`,
      `${LOCK_FILE} selects ${locked.version}, and the configuration asks for "${request.constraints}". Update it on the Providers screen, or with "pwb install --upgrade".`,
      { range: locked.range },
    );
  }
  return { ...wish, version: locked.version };
}
