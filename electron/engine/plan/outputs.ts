import type { OutputChange } from '../../common/changes/plan.ts';
import { valuesEqual } from '../../common/values/equality.ts';
import { isSensitive, withMarks } from '../../common/values/marks.ts';
import { sortedEntries } from '../../common/values/text.ts';
import { typesEqual } from '../../common/values/type.ts';
import { isNull, nullValue, SENSITIVE, typeOf, type Value } from '../../common/values/value.ts';
import type { State, StoredOutput } from '../../state/model.ts';

export const outputAsValue = ({ value, sensitive }: StoredOutput): Value =>
  withMarks(value, sensitive ? SENSITIVE : 0);

function outputChange(name: string, stored: StoredOutput | undefined, after: Value): OutputChange {
  const before = stored ? outputAsValue(stored) : nullValue();
  const unchanged =
    (isNull(before) && isNull(after)) ||
    (valuesEqual(before, after) &&
      typesEqual(typeOf(before), typeOf(after)) &&
      isSensitive(before) === isSensitive(after));
  return { name, action: unchanged ? 'no-op' : stored ? 'update' : 'create', before, after };
}

/** `planned` has the root outputs that the plan covers; `removed` tells which stored ones are to go. */
export function outputChanges(
  state: State,
  planned: ReadonlyMap<string, Value>,
  removed: (name: string) => boolean,
): OutputChange[] {
  const changes = new Map(
    [...planned].map(([name, after]) => [name, outputChange(name, state.outputs.get(name), after)]),
  );
  for (const [name, stored] of state.outputs) {
    if (removed(name))
      changes.set(name, { name, action: 'delete', before: outputAsValue(stored), after: nullValue() });
  }
  return sortedEntries(changes).map(([, change]) => change);
}
