import { setImmediate } from 'node:timers/promises';
import { type DiffLine, unfold } from '../../common/changes/diff-line.ts';
import { viewValue } from '../../common/changes/diff.ts';
import { plainLine, searchWords } from '../../common/changes/plain-text.ts';
import type { Request } from '../../common/contract/requests.ts';
import { fail } from '../../common/values/diagnostics.ts';
import { unmark } from '../../common/values/marks.ts';
import { stepSelector } from '../../common/values/path.ts';
import { childrenOf } from '../../common/values/walk.ts';
import type { Subject, Subjects } from './subjects.ts';

/** All that the window can ask about a set of subjects. Only `reveal` gives, or depends on, a secret. */
export interface SubjectSource {
  lines(request: Request<'lines'>): Promise<readonly DiffLine[]>;
  reveal(request: Request<'reveal'>): Promise<readonly DiffLine[]>;
  diffTexts(request: Request<'diffTexts'>): Promise<string[]>;
  searchChanges(request: Request<'searchChanges'>): Promise<string[]>;
}

const SLICE_MILLISECONDS = 10;

const searchable = new WeakMap<Subject, string>();

function searchableText(subject: Subject): string {
  const text =
    searchable.get(subject) ??
    [subject.title, ...unfold(subject.lines()).map(plainLine)].join('\n').toLowerCase();
  searchable.set(subject, text);
  return text;
}

/** Lets other work through now and then. */
export async function mapInSlices<Item, Result>(
  items: Iterable<Item>,
  work: (item: Item) => Result,
): Promise<Result[]> {
  const results: Result[] = [];
  let since = performance.now();
  for (const item of items) {
    results.push(work(item));
    if (performance.now() - since < SLICE_MILLISECONDS) continue;
    await setImmediate();
    since = performance.now();
  }
  return results;
}

export function sourceOf(subjects: () => Subjects): SubjectSource {
  const find = (key: string, among = subjects()): Subject =>
    among.get(key) ?? fail(`${key} is no longer there`);
  return {
    lines: async ({ key }) => find(key).lines(),
    async reveal({ subject, side, path }) {
      // A set's elements count by position, as they do in lines.
      const found = path.reduce(
        (parent, wanted) =>
          childrenOf(parent).find(([step]) => stepSelector(step) === stepSelector(wanted))?.[1] ??
          fail('That value is no longer there'),
        find(subject.key)[side],
      );
      return viewValue('', unmark(found));
    },
    async diffTexts({ keys }) {
      const among = subjects();
      return mapInSlices(keys, (key) => find(key, among).lines().map(plainLine).join('\n'));
    },
    async searchChanges({ query }) {
      const words = searchWords(query);
      const found = await mapInSlices(subjects(), ([key, subject]) =>
        words.every((word) => searchableText(subject).includes(word)) ? [key] : [],
      );
      return found.flat();
    },
  };
}
