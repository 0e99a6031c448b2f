import { markedPaths } from '../../common/values/marks.ts';
import { formatPath } from '../../common/values/path.ts';
import type { Value } from '../../common/values/value.ts';

export function sameSensitivity(a: Value, b: Value): boolean {
  const [left, right] = [a, b].map((value) => JSON.stringify(markedPaths(value).map(formatPath).sort()));
  return left === right;
}
