import { objectId } from '../../common/addresses/resource.ts';
import { viewObject } from '../../common/changes/diff.ts';
import { searchWords } from '../../common/changes/plain-text.ts';
import { isSensitive } from '../../common/values/marks.ts';
import { formatNumber } from '../../common/values/number.ts';
import { isMapping, isSequence, type Value } from '../../common/values/value.ts';
import type { StoredObject } from '../../state/model.ts';
import { mapInSlices, sourceOf, type SubjectSource } from '../session/subject-source.ts';
import { presentState, type Subject } from '../session/subjects.ts';
import type { StateContent } from './read-file.ts';

/** The names and values that are on show. */
function collectWords(value: Value, words: string[]): string[] {
  if (isSensitive(value)) return words;
  if (value.kind === 'string' || value.kind === 'bool') words.push(String(value.value));
  else if (value.kind === 'number') words.push(formatNumber(value.value));
  else if (isSequence(value)) for (const item of value.items) collectWords(item, words);
  else if (isMapping(value)) {
    for (const [name, item] of value.entries) {
      if (item.kind !== 'null') words.push(name);
      collectWords(item, words);
    }
  }
  return words;
}

/** Decodes its object each time, so that a large state is not held twice. */
class StoredSubject implements Subject {
  readonly title: string;
  readonly #value: () => Value;

  constructor(title: string, value: () => Value) {
    this.title = title;
    this.#value = value;
  }

  get before(): Value {
    return this.#value();
  }

  get after(): Value {
    return this.#value();
  }

  lines(): ReturnType<Subject['lines']> {
    return viewObject(this.#value());
  }
}

/** A file's objects and outputs, with their secrets masked as `valueOf` has them. */
export async function stateSubjects(
  { objects, outputs, serial }: StateContent,
  valueOf: (object: StoredObject) => Value,
): Promise<SubjectSource> {
  const subjects = new Map<string, Subject>();
  await mapInSlices(objects, (object) => {
    const id = objectId(object.address, object.deposed);
    subjects.set(id, new StoredSubject(object.tainted ? `${id} tainted` : id, () => valueOf(object)));
  });
  for (const [key, output] of presentState({ objects: [], outputs, serial, notices: [] }, '').subjects)
    subjects.set(key, output);
  let index: Promise<(readonly [key: string, text: string])[]> | undefined;
  return {
    ...sourceOf(() => subjects),
    // Making every object's lines, as a plan's search does, would take several times as long.
    async searchChanges({ query }) {
      index ??= mapInSlices(subjects, ([key, { title = key, after }]) => [
        key,
        collectWords(after, [title]).join('\n').toLowerCase(),
      ]);
      const words = searchWords(query);
      const found = await mapInSlices(await index, ([key, text]) =>
        words.every((word) => text.includes(word)) ? [key] : [],
      );
      return found.flat();
    },
  };
}
