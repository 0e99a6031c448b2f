import { formatAddress, parseInstanceAddress } from '../../common/addresses/resource.ts';
import type { PlanMode } from '../../common/changes/plan.ts';
import {
  type Diagnostic,
  errorDiagnostic,
  fail,
  warningDiagnostic,
} from '../../common/values/diagnostics.ts';
import { allSites } from '../graph/nodes.ts';
import type { MoveStatement } from './move-statements.ts';
import { movedButStillDeclared, type StateEntry } from './moves.ts';
import { ANY_KEY, moduleSegments, type Pattern, segmentsOf } from './patterns.ts';
import type { Planning } from './planning.ts';
import { isTargeted } from './selection.ts';

export function replacedInstances(texts: readonly string[], mode: PlanMode): Set<string> {
  if (texts.length > 0 && mode !== 'normal')
    fail('Incompatible plan options', `A ${mode} plan cannot replace anything.`);
  return new Set(
    texts.map((text) => {
      const address = parseInstanceAddress(text);
      if (address?.mode === 'managed') return formatAddress(address);
      return fail(
        'Invalid address to replace',
        `${JSON.stringify(text)} is not the address of a managed resource instance.`,
      );
    }),
  );
}

/** Moves are carried out whatever the targets, so the targets have to cover both ends of each. */
export function checkTargets(targets: readonly Pattern[], entries: readonly StateEntry[]): Diagnostic[] {
  if (targets.length === 0) return [];
  const excluded = entries.flatMap(({ id, address, previousAddress }) => {
    if (!previousAddress) return [];
    const missing = [previousAddress, address].filter((end) => !isTargeted(targets, segmentsOf(end)));
    const detail = `${formatAddress(previousAddress)} has moved to ${id}. Add ${missing.map(formatAddress).join(' and ')} to the targets.`;
    return missing.length > 0 ? errorDiagnostic('Moved object excluded by targeting', detail) : [];
  });
  const caution = 'It may leave out changes that the configuration calls for.';
  return [warningDiagnostic('The plan is limited to its targets', caution), ...excluded];
}

/** The moves and replacements that were asked for, against the instances that the plan found. */
export function checkRequests(
  { walk, input, declared, steps }: Planning,
  moves: readonly MoveStatement[],
): Diagnostic[] {
  const modules = moves.length > 0 ? allSites(walk.root.site).flatMap((site) => walk.instancesOf(site)) : [];
  const blocks = modules.flatMap(({ site: { module }, path }): Pattern[] => {
    const names = [...module.resources.keys(), ...[...module.calls.keys()].map((name) => `module.${name}`)];
    const here = moduleSegments(path);
    return [here, ...names.map((name): Pattern => [...here, { name, key: ANY_KEY }])];
  });
  const unreplaced = [...input.replace]
    .filter((id) => !steps.has(id))
    .map((id) =>
      warningDiagnostic(
        'Nothing to replace',
        `The plan has no instance ${id}. With count or for_each, name each instance with its key.`,
      ),
    );
  return [...movedButStillDeclared(moves, [...blocks, ...declared]), ...unreplaced];
}
