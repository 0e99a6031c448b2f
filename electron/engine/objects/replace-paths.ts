import { mapAttributes } from '../../common/schema/block-values.ts';
import type { BlockSchema } from '../../common/schema/schema.ts';
import { fail } from '../../common/values/diagnostics.ts';
import { valuesEqual } from '../../common/values/equality.ts';
import { formatPath, type Path, pathStartsWith } from '../../common/values/path.ts';
import { compareText } from '../../common/values/text.ts';
import type { Value } from '../../common/values/value.ts';
import { valueAt } from '../../common/values/walk.ts';

export function writeOnlyPaths(block: BlockSchema, object: Value): Path[] {
  const paths: Path[] = [];
  mapAttributes(block, object, (attribute, value, path) => {
    if (attribute.writeOnly) paths.push(path);
    return value;
  });
  return paths;
}

/** Providers name every attribute that would force a replacement if it changed. These are the ones that do. */
export function forcingPaths(
  block: BlockSchema,
  claimed: readonly Path[],
  prior: Value,
  planned: Value,
): Path[] {
  const writeOnly = claimed.length > 0 ? writeOnlyPaths(block, planned) : [];
  const forcing = new Map<string, Path>();
  for (const path of claimed) {
    const [before, after] = [valueAt(prior, path), valueAt(planned, path)];
    if (!before && !after) {
      const detail = `The provider says that ${formatPath(path)} forces a replacement, but there is no such attribute.`;
      fail('Provider produced an invalid plan', `${detail} This is a fault in the provider.`);
    }
    const unseen = writeOnly.some((prefix) => pathStartsWith(path, prefix));
    // As in the CLIs, a path that only one side has is a difference even if the value there is null.
    if (unseen || !before || !after || !valuesEqual(before, after)) forcing.set(formatPath(path), path);
  }
  return [...forcing].sort(([a], [b]) => compareText(a, b)).map(([, path]) => path);
}
