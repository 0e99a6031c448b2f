// Where two answers to one request differ. Both have marks on their secrets, which no difference shows.
import type { DecodedCall } from '../calls/call.ts';
import { type Field, type Message, wireName } from '../calls/message.ts';
import { factsOf } from '../calls/methods.ts';
import { unmark } from '../values/marks.ts';
import { formatPath, type Path, stepSelector } from '../values/path.ts';
import { isMapping, isNull, isSequence, type Value } from '../values/value.ts';
import { childAt, childrenOf } from '../values/walk.ts';
import { fieldText, HIDDEN, valueText } from './call-text.ts';
import type { Difference } from './report.ts';

export interface Comparison {
  /** If not, a secret can differ only by being null or unknown on one side. */
  readonly hasSecrets: boolean;
}

/** The time of a lease depends on when it was asked for. */
const ALWAYS_DIFFERENT = new Set(['renewAt']);

function differing(field: string, recorded: string, replayed: string): Difference[] {
  return [{ field, ...(recorded && { recorded }), ...(replayed && { replayed }) }];
}

/** What only one side has, of two collections whose order means nothing. */
function unmatched<Item>(
  field: string,
  [recorded, replayed]: readonly [readonly Item[], readonly Item[]],
  textOf: (item: Item) => string,
  keyOf = textOf,
): Difference[] {
  const only = (items: readonly Item[], others: readonly Item[]): string[] => {
    const spare = new Map<string, number>();
    for (const key of others.map(keyOf)) spare.set(key, (spare.get(key) ?? 0) + 1);
    return items.flatMap((item) => {
      const left = spare.get(keyOf(item)) ?? 0;
      spare.set(keyOf(item), left - 1);
      return left > 0 ? [] : [textOf(item)];
    });
  };
  const [gone, added] = [only(recorded, replayed), only(replayed, recorded)];
  return Array.from({ length: Math.max(gone.length, added.length) }, (_, index) =>
    differing(field, gone[index] ?? '', added[index] ?? ''),
  ).flat();
}

function compareValues(
  name: string,
  recorded: Value,
  replayed: Value,
  { hasSecrets }: Comparison,
): Difference[] {
  const keyOf = (value: Value): string => valueText(hasSecrets ? unmark(value) : value);
  const isKnown = (value: Value): boolean => value.kind !== 'null' && value.kind !== 'unknown';
  const within = (before: Value | undefined, after: Value | undefined, path: Path): Difference[] => {
    const field = name + (path[0]?.kind === 'attribute' ? '.' : '') + formatPath(path);
    if (!before || !after) {
      // An attribute that only one schema has is no answer while it holds nothing.
      const only = before ?? after;
      const isEmpty = !only || isNull(only) || (isSequence(only) && only.items.length === 0);
      if (isEmpty && path.at(-1)?.kind === 'attribute') return [];
      return differing(field, before ? valueText(before) : '', after ? valueText(after) : '');
    }
    if ((before.marks || after.marks) && isKnown(before) && isKnown(after)) {
      const isSame = (before.marks && !hasSecrets) || valueText(unmark(before)) === valueText(unmark(after));
      return isSame ? [] : differing(field, HIDDEN, HIDDEN);
    }
    if (before.kind === 'set' && after.kind === 'set')
      return unmatched(field, [before.items, after.items], valueText, keyOf);
    const hasParts = before.kind === after.kind && (isMapping(before) || isSequence(before));
    if (!hasParts) {
      const texts = [before, after].map((value) =>
        isKnown(value) && (before.marks || after.marks) ? HIDDEN : valueText(value),
      );
      return keyOf(before) === keyOf(after) ? [] : differing(field, texts[0] ?? '', texts[1] ?? '');
    }
    const steps = new Map([before, after].flatMap(childrenOf).map(([step]) => [stepSelector(step), step]));
    return [...steps.values()].flatMap((step) =>
      within(childAt(before, step), childAt(after, step), [...path, step]),
    );
  };
  return within(recorded, replayed, []);
}

function compareFields(
  name: string,
  recorded: Field | undefined,
  replayed: Field | undefined,
  how: Comparison,
): Difference[] {
  if (recorded?.kind === 'value' && replayed?.kind === 'value')
    return compareValues(name, recorded.value, replayed.value, how);
  if (recorded?.kind === 'message' && replayed?.kind === 'message')
    return compareMessages(`${name}.`, recorded.message, replayed.message, how);
  if (recorded?.kind === 'list' && replayed?.kind === 'list') {
    const [before, after] = [recorded.items, replayed.items];
    // Diagnostics and paths come out of Go's maps, in any order.
    if ((before[0] ?? after[0])?.kind === 'path') {
      const [was = '', is = ''] = [before, after].map((paths) => paths.map(fieldText).sort().join(', '));
      return was === is ? [] : differing(name, was, is);
    }
    if (before.length !== 1 || after.length !== 1) return unmatched(name, [before, after], fieldText);
    return compareFields(name, before[0], after[0], how);
  }
  if (recorded?.kind === 'flag' && replayed?.kind === 'flag')
    return recorded.flag === replayed.flag ? [] : differing(name, `${recorded.flag}`, `${replayed.flag}`);
  const isOpaque = [recorded, replayed].some((field) => field?.kind === 'bytes' && field.isMasked);
  const [before, after] = [fieldText(recorded), fieldText(replayed)];
  const saysNothing = [before, after].every((text) => text === '' || text === 'null');
  return isOpaque || saysNothing || before === after ? [] : differing(name, before, after);
}

function compareMessages(
  prefix: string,
  recorded: Message,
  replayed: Message,
  how: Comparison,
): Difference[] {
  return Object.keys({ ...recorded, ...replayed })
    .filter((name) => !ALWAYS_DIFFERENT.has(name))
    .flatMap((name) => compareFields(prefix + wireName(name), recorded[name], replayed[name], how));
}

export function compareAnswers(recorded: DecodedCall, replayed: DecodedCall, how: Comparison): Difference[] {
  const failureOf = ({ failure }: DecodedCall): string =>
    failure ? `${failure.code}: ${failure.message}` : '';
  // Its message names processes and sockets.
  if (recorded.failure?.code !== replayed.failure?.code)
    return differing('failure', failureOf(recorded), failureOf(replayed));
  const isStream = factsOf(recorded.method).streams === 'responses';
  const length = Math.max(recorded.responses.length, replayed.responses.length);
  return Array.from({ length }, (_, index) =>
    compareMessages(
      isStream ? `events[${index}].` : '',
      recorded.responses[index] ?? {},
      replayed.responses[index] ?? {},
      how,
    ),
  ).flat();
}

/** Whether `name` is a whole step of the field's path, or several in a row. `TYPE.` before it limits it to one type. */
export function isIgnored({ field }: Difference, typeName: string | undefined, name: string): boolean {
  const dotted = (path: string): string => path.replace(/\["([^"]*)"\]/g, '.$1');
  const steps = dotted(
    typeName !== undefined && name.startsWith(`${typeName}.`) ? name.slice(typeName.length + 1) : name,
  );
  return ['.', '['].some((next) => `.${dotted(field)}.`.includes(`.${steps}${next}`));
}
