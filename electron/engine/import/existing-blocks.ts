import { formatBlockAddress, type InstanceAddress } from '../../common/addresses/resource.ts';
import type { ResourceChange } from '../../common/changes/plan.ts';
import { type Diagnostic, diagnosticsOf, errorDiagnostic, isError } from '../../common/values/diagnostics.ts';
import { reachable, reversed } from '../graph/dag.ts';
import { append } from '../groups.ts';
import type { LiveObject } from '../lifecycle/objects.ts';
import type { PartialPlan } from '../plan/partial-plan.ts';
import type { GuardedProviders } from './guarded-providers.ts';
import type { Found } from './read-object.ts';

/** An object for a block that is already written. */
export interface Adoption extends Found {
  readonly address: InstanceAddress;
  readonly isWanted: boolean;
  readonly signal?: AbortSignal;
}

export interface Judgement {
  /** Absent if the block could not be planned. */
  readonly planned?: { readonly change: ResourceChange; readonly object: LiveObject };
  /** The configuration makes no such instance. */
  readonly isAbsent?: boolean;
  readonly diagnostics: readonly Diagnostic[];
}

export interface Judges {
  readonly plan: PartialPlan;
  readonly providers: GuardedProviders;
  readonly parallelism: number | undefined;
  readonly signal: AbortSignal;
}

const MAX_FAULTS = 5;

async function judgeTogether(
  { plan, providers, parallelism, signal }: Judges,
  adopted: ReadonlyMap<string, Adoption>,
): Promise<Map<string, Judgement>> {
  const signalOf = (address: string): AbortSignal | undefined => adopted.get(address)?.signal;
  const fork = await plan.fork((node) => providers.open(node, signal, signalOf), {
    adopted,
    parallelism,
    signal,
  });
  const { steps, objects } = fork.planning;
  const faults = new Map<string, readonly Diagnostic[]>();
  const blocks = new Set([...adopted.values()].map(({ address }) => formatBlockAddress(address)));
  await Promise.all(
    [...blocks].map((block) =>
      fork.settle([block]).catch((error: unknown) => faults.set(block, diagnosticsOf(error))),
    ),
  );
  await fork.close(new AbortController());

  const said = new Map<string | undefined, Diagnostic[]>();
  for (const diagnostic of fork.walk.report.diagnostics) append(said, diagnostic.address, diagnostic);
  return new Map(
    [...adopted].map(([id, { address }]): [string, Judgement] => {
      const [change, object, own = []] = [steps.get(id)?.change, objects.get(id), said.get(id)];
      if (own.some(isError)) return [id, { diagnostics: own }];
      if (change && object) return [id, { planned: { change, object }, diagnostics: own }];
      const absent = errorDiagnostic(
        'Import target does not exist',
        `The configuration makes no instance ${id}.`,
      );
      const inBlock = faults.get(formatBlockAddress(address));
      return [id, { diagnostics: inBlock?.slice(0, MAX_FAULTS) ?? [absent], isAbsent: !inBlock }];
    }),
  );
}

const staysIn = ({ planned }: Judgement): boolean =>
  planned?.change.action === 'no-op' || planned?.change.action === 'update';

/**
 * Plans the blocks as they are written, by instance address. They may refer to each other, so where one stays out, those
 * that rest on it are planned again without it.
 */
export async function judgeAdoptions(
  judges: Judges,
  all: ReadonlyMap<string, Adoption>,
): Promise<Map<string, Judgement>> {
  const judgements = new Map<string, Judgement>();
  const remaining = new Map(all);
  const dependants =
    all.size > 0 ? reversed(judges.plan.walk.setting.graph.edges) : new Map<string, Set<string>>();
  while (remaining.size > 0) {
    const left: string[] = [];
    const round = await judgeTogether(judges, remaining);
    const out = [...remaining].filter(
      ([id, { isWanted }]) => !isWanted || !staysIn(round.get(id) ?? { diagnostics: [] }),
    );
    for (const [id, judgement] of round) judgements.set(id, judgement);
    for (const [id, { address }] of out) {
      remaining.delete(id);
      left.push(...(dependants.get(formatBlockAddress(address)) ?? []));
    }
    const affected = reachable(dependants, left);
    if (![...remaining.values()].some(({ address }) => affected.has(formatBlockAddress(address)))) break;
  }
  return judgements;
}
