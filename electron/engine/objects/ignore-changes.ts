import { mapAttributes } from '../../common/schema/block-values.ts';
import type { BlockSchema } from '../../common/schema/schema.ts';
import { valuesEqual } from '../../common/values/equality.ts';
import { withMarks } from '../../common/values/marks.ts';
import type { Path } from '../../common/values/path.ts';
import {
  isMapping,
  isNull,
  isUnknown,
  mapValue,
  nullValue,
  typeOf,
  type Value,
} from '../../common/values/value.ts';
import { updateAt } from '../../common/values/walk.ts';
import { followLiterally } from './literal-path.ts';
import { sameSensitivity } from './sensitivity.ts';

function keepPriorKey(prior: Value, config: Value, key: string): Value {
  const type = typeOf(config);
  if (type.kind !== 'map') return prior;
  if (isUnknown(config)) return config;
  const entries = new Map(isMapping(config) ? config.entries : []);
  const kept = isMapping(prior) ? prior.entries.get(key) : undefined;
  if (kept) entries.set(key, kept);
  else entries.delete(key);
  return entries.size === 0 && isNull(config)
    ? config
    : withMarks(mapValue(type.element, entries), config.marks);
}

/** The value with the prior's, sensitivity included, in each of the places that `ignore_changes` lists. */
export function ignorePaths(paths: readonly Path[], prior: Value, value: Value): Value {
  return paths.reduce((result, ignored) => {
    const last = ignored.at(-1);
    const path = last?.kind === 'key' ? ignored.slice(0, -1) : ignored;
    const [before, now] = [followLiterally(prior, path), followLiterally(result, path)];
    if (!before || !now || (valuesEqual(before, now) && sameSensitivity(before, now))) return result;
    return updateAt(result, path, (after) =>
      last?.kind === 'key' ? keepPriorKey(before, after, last.key) : before,
    );
  }, value);
}

/** The configuration that `ignore_changes = all` stands for. */
export function priorAsConfig(block: BlockSchema, prior: Value): Value {
  return mapAttributes(block, prior, ({ computed, optional, type }, value) =>
    computed && !optional ? nullValue(type) : value,
  );
}
