import { createHmac, randomBytes } from 'node:crypto';
import type { Json } from '../common/json/json.ts';
import { impliedValueFromJson } from '../common/json/value-json.ts';
import { isSecretName } from '../common/launch/profile.ts';
import type { BlockSchema } from '../common/schema/schema.ts';
import type { Diagnostic } from '../common/values/diagnostics.ts';
import { markPaths } from '../common/values/marks.ts';
import { keyStep, type Path } from '../common/values/path.ts';
import type { Value } from '../common/values/value.ts';
import { findBehindEscapes } from './masking/escapes.ts';
import { contentsOf, formsOf, SHORTEST_DISTINCTIVE, type Span, urlPasswordsIn } from './masking/forms.ts';
import { isSecretAt, type Place, textOfLeaf, visitLeaves } from './masking/secret-parts.ts';
import { SHORTEST_INDEXED, TextIndex } from './masking/text-index.ts';

export const MASK = '(sensitive)';
const PLACEHOLDER = /^\(sensitive(?: [\da-f]{10})?\)$/;
/** These say as little as a text of one letter. */
const KEYWORD = /^(?:true|false|null)$/;
const WITHHELD = '(withheld: not all secrets could be kept track of)';
const MAX_FORMS = 1_000_000;
const MAX_UNREAD_BYTES = 32 * 2 ** 20;
/** About what a decoded object holds on to. */
const BYTES_PER_NOTE = 2048;

export const isPlaceholder = (text: string): boolean => PLACEHOLDER.test(text);

export function secretsIn(env: NodeJS.ProcessEnv): string[] {
  return Object.entries(env).flatMap(([name, value = '']) => {
    const passwords = urlPasswordsIn(value).map((span) => value.slice(...span));
    return (isSecretName(name) ? [value] : passwords).filter(({ length }) => length >= SHORTEST_DISTINCTIVE);
  });
}

const placeKey = ({ first = '', last = '' }: Place, text: string): string => `${first}\0${last}\0${text}`;

/** Values to keep out of whatever is shown. Most work shows nothing, so values are looked into only when it does. */
export class Secrets {
  readonly #index = new TextIndex();
  /** Parts of secrets, such as a host's name, may be harmless elsewhere. So they are masked in prose, and not in values. */
  readonly #contents = new TextIndex();
  readonly #learnt = new TextIndex();
  /** Secrets too short to be told by their value alone, with where they stood. */
  readonly #placed = new Set<string>();
  readonly #unread: { readonly read: () => void; readonly bytes: number }[] = [];
  #readCount = 0;
  #unreadBytes = 0;
  #isReading = false;
  #isIncomplete = false;
  #key: Buffer | undefined;
  #revision = 0;

  constructor(secrets: Iterable<string> = []) {
    for (const secret of secrets) this.add(secret);
  }

  /** Changes whenever more would be masked. */
  get revision(): number {
    this.catchUp();
    return this.#revision;
  }

  /** A text that the user called a secret, however short it is. */
  add(secret: string): void {
    if (secret !== '' && !this.#learnt.has(secret)) this.#addForms(secret, true);
  }

  /** Its marked parts, and those that its schema calls sensitive or write-only. */
  note(value: Value, block?: BlockSchema): void {
    this.later(() => this.learn(value, { block }), BYTES_PER_NOTE);
  }

  /** Attributes as state stores them, with the paths that it calls sensitive. */
  noteStored(attributes: Json, paths: readonly Path[]): void {
    this.later(() => this.learn(markPaths(impliedValueFromJson(attributes), paths), {}), BYTES_PER_NOTE);
  }

  /** `read` runs before anything is next masked, or sooner if too much is waiting. */
  later(read: () => void, bytes: number): void {
    this.#unread.push({ read, bytes });
    this.#unreadBytes += bytes;
    this.catchUp(() => this.#unreadBytes > MAX_UNREAD_BYTES);
  }

  /** Whether nothing is left to read. */
  catchUp(goesOn: () => boolean = () => true): boolean {
    if (this.#isReading) return false;
    this.#isReading = true;
    for (let next; (next = this.#unread[this.#readCount]) && goesOn(); this.#readCount++) {
      this.#unreadBytes -= next.bytes;
      try {
        next.read();
      } catch {
        this.#giveUp();
      }
    }
    if (this.#readCount * 2 >= this.#unread.length) {
      this.#unread.splice(0, this.#readCount);
      this.#readCount = 0;
    }
    this.#isReading = false;
    return this.#unread.length === 0;
  }

  learn(value: Value, root: Place): void {
    visitLeaves(value, root, (leaf, place, isMarked) => {
      const isSecret = isMarked || isSecretAt(place, leaf);
      if (!isSecret && !place.goesByName) return;
      const text = textOfLeaf(leaf) ?? '';
      for (const span of urlPasswordsIn(text)) this.#learnText(text.slice(...span));
      if (!isSecret || text === '') return;
      if (!KEYWORD.test(text) && text.trim().length >= SHORTEST_INDEXED) this.#learnText(text);
      else if (isMarked && !this.#placed.has(placeKey(place, text))) {
        this.#placed.add(placeKey(place, text));
        this.#revision++;
      }
    });
  }

  /** Whether a text holds a secret, or is a short one in the place where that was marked. */
  covers(text: string, place?: Place): boolean {
    this.catchUp();
    if (this.#isIncomplete || (place && this.#placed.has(placeKey(place, text)))) return true;
    return this.#spans(text).length > 0;
  }

  /** Stands for a secret. Equal secrets get equal ones, from which nobody can test a guess. */
  placeholder(secret: string): string {
    if (isPlaceholder(secret)) return secret;
    this.#key ??= randomBytes(32);
    return `(sensitive ${createHmac('sha256', this.#key).update(secret).digest('hex').slice(0, 10)})`;
  }

  readonly mask = (text: string): string => {
    if (text === '') return text;
    this.catchUp();
    if (this.#isIncomplete) return WITHHELD;
    // Secrets may overlap, so all are found before any is replaced.
    let [masked, done] = ['', 0];
    for (const [start, end] of this.#spans(text, [this.#index, this.#contents]).sort(([a], [b]) => a - b)) {
      if (start >= done) masked += text.slice(done, start) + MASK;
      done = Math.max(done, end);
    }
    return masked + text.slice(done);
  };

  maskPath(path: Path): Path {
    return path.map((step) => {
      if (step.kind === 'key') return this.covers(step.key) ? keyStep(this.placeholder(step.key)) : step;
      // Only the objects of a dynamic value have names that a user chose.
      const isChosen =
        step.kind === 'attribute' && step.name.length >= SHORTEST_DISTINCTIVE && !/^[a-z_]+$/.test(step.name);
      return isChosen && this.covers(step.name) ? keyStep(this.placeholder(step.name)) : step;
    });
  }

  readonly maskDiagnostic = (diagnostic: Diagnostic): Diagnostic => ({
    ...diagnostic,
    summary: this.mask(diagnostic.summary),
    detail: this.mask(diagnostic.detail),
  });

  /** What is masked already stays as it is, although a secret may be `sensitive` itself. */
  #spans(text: string, indexes = [this.#index]): Span[] {
    const find = (plain: string): Span[] => indexes.flatMap((index) => index.find(plain));
    return [...findBehindEscapes(text, find), ...urlPasswordsIn(text)].filter(
      ([start, end]) =>
        !(text.startsWith('(sensitive', start - 1) && end - start <= MASK.length) &&
        !isPlaceholder(text.slice(start, end)),
    );
  }

  #learnText(text: string): void {
    if (text.length >= SHORTEST_INDEXED && !isPlaceholder(text) && !this.#learnt.has(text))
      this.#addForms(text, false);
  }

  #addForms(secret: string, insideWords: boolean): void {
    if (this.#index.size + this.#contents.size >= MAX_FORMS) return this.#giveUp();
    this.#learnt.add(secret, true);
    for (const form of formsOf(secret))
      this.#index.add(form, insideWords || form.length >= SHORTEST_DISTINCTIVE);
    for (const part of contentsOf(secret)) for (const form of formsOf(part)) this.#contents.add(form, true);
    this.#revision++;
    return undefined;
  }

  #giveUp(): void {
    this.#isIncomplete = true;
    this.#revision++;
  }
}
