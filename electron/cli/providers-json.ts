// The format of `pwb providers --json`, which docs/providers.md describes. Fields are only ever added.
import type { Inventory, PackageView, RequirementView } from '../common/contract/catalog.ts';
import type { Diagnostic } from '../common/values/diagnostics.ts';

const FORMAT_VERSION = '1.0';

function packageJson({
  address,
  type,
  version,
  platform,
  path,
  layout,
  origin,
  passedOver,
}: PackageView): object {
  return { address, type, version, platform, path, layout, origin, passed_over: passedOver };
}

const diagnosticJson = ({ severity, summary, detail }: Diagnostic): object => ({ severity, summary, detail });

function requirementJson(view: RequirementView): object {
  return {
    address: view.address,
    names: view.names,
    only_in_state: view.onlyInState,
    constraints: view.constraints,
    locked: view.locked,
    status: view.status,
    selected: view.selected && packageJson(view.selected),
    attached: view.attached && {
      pid: view.attached.pid,
      network: view.attached.network,
      address: view.attached.address,
    },
    reason: view.reason,
    verification: view.verdict,
    hashes: view.hashes,
    close: view.close.map((miss) => ({ ...packageJson(miss), reason: miss.reason, remedies: miss.remedies })),
    diagnostics: view.problems.map(diagnosticJson),
  };
}

/** Every field is always there, as null if it has no value. */
export function providersJson(inventory: Inventory, requirements: readonly RequirementView[]): string {
  const json = {
    format_version: FORMAT_VERSION,
    platform: inventory.platform,
    providers: inventory.packages.map(packageJson),
    requirements: requirements.map(requirementJson),
    places: inventory.places.map(({ path, origin, exists, searched }) => ({
      path,
      origin,
      exists,
      searched,
    })),
    cli_config_files: inventory.cliConfigFiles,
    diagnostics: inventory.problems.map(diagnosticJson),
  };
  return JSON.stringify(json, (_, value: unknown) => value ?? null, 2);
}
