import type { Request } from '../../common/contract/requests.ts';
import {
  RESULT_KEY,
  type TryoutItem,
  type TryoutProblem,
  type TryoutStep,
  type TryoutView,
} from '../../common/contract/tryouts.ts';
import { viewObject, viewValue } from '../../common/changes/diff.ts';
import type { BlockSchema } from '../../common/schema/schema.ts';
import { type Diagnostic, DiagnosticError, hasErrors } from '../../common/values/diagnostics.ts';
import { containsMark, isSensitive } from '../../common/values/marks.ts';
import { isMapping, type Value } from '../../common/values/value.ts';
import type { Answer } from '../../plugin/provider.ts';
import type { Secrets } from '../../plugin/secrets.ts';
import { placeInDraft } from '../draft.ts';
import type { OpenWorkspace } from '../session/open-workspace.ts';
import type { Subject } from '../session/subjects.ts';
import { concealed } from './masking.ts';

const PAUSE_MS = 40;

/** One of the two forms, as it was sent. */
export interface Form {
  readonly name: NonNullable<TryoutProblem['form']>;
  readonly text: string;
  readonly schema: BlockSchema;
}

/** Ends a try-out whose errors have been reported. */
const REPORTED = new DiagnosticError([]);

/** All that the window is told of one try-out, which is masked on its way here. */
export class TryoutReport {
  /** The window's, so that what one screen hides the others hide too. */
  readonly secrets: Secrets;
  readonly #subjects = new Map<string, Subject>();
  readonly #workspace: OpenWorkspace;
  #view: TryoutView;
  #items: TryoutItem[] = [];
  #timer: NodeJS.Timeout | undefined;

  constructor(workspace: OpenWorkspace, { reference, limit }: Request<'startTryout'>) {
    const address = `try.${reference.kind}.${reference.type}`;
    const purpose = `${address} ${reference.provider}`;
    this.#workspace = workspace;
    this.secrets = workspace.project.pool.secrets;
    const id = workspace.subjects.hold(purpose, this.#subjects);
    this.#view = {
      id,
      reference,
      address,
      limit,
      status: 'running',
      steps: [],
      problems: [],
      hasResult: false,
      hasSecrets: false,
    };
    this.flush();
  }

  get view(): TryoutView {
    return this.#view;
  }

  /** The values of all that was shown. */
  get values(): Value[] {
    return Array.from(this.#subjects.values(), ({ after }) => after);
  }

  update(changes: Partial<TryoutView>): void {
    this.#view = { ...this.#view, ...changes };
    this.#timer ??= setTimeout(() => this.flush(), PAUSE_MS);
  }

  flush(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#workspace.emit({ kind: 'tryout', view: this.#view, items: this.#items });
    this.#items = [];
  }

  /** Lists the work with its duration. */
  async step<Result>(name: TryoutStep['name'], work: () => Promise<Result>): Promise<Result> {
    const [step, start, earlier] = [
      { name, startedAt: Date.now() },
      performance.now(),
      this.#view.problems.length,
    ];
    const index = this.#view.steps.length;
    this.update({ steps: [...this.#view.steps, step] });
    let hasFailed = true;
    try {
      const result = await work();
      hasFailed = hasErrors(this.#view.problems.slice(earlier));
      return result;
    } finally {
      this.update({
        steps: this.#view.steps.with(index, { ...step, duration: performance.now() - start, hasFailed }),
      });
    }
  }

  addProblems(diagnostics: readonly Diagnostic[], form?: Form): void {
    if (diagnostics.length === 0) return;
    const placed = form ? placeInDraft(form.text, form.schema, diagnostics) : diagnostics;
    const added = placed.map((problem) => ({
      ...this.secrets.maskDiagnostic(problem),
      path: problem.path && this.secrets.maskPath(problem.path),
      form: form?.name,
    }));
    this.update({ problems: [...this.#view.problems, ...added] });
  }

  /** Reports an answer's diagnostics, and throws if there is an error among them. */
  accept<Given extends Answer>(answer: Given, form?: Form): Given {
    this.addProblems(answer.diagnostics, form);
    if (hasErrors(answer.diagnostics)) throw REPORTED;
    return answer;
  }

  /** With a schema it is an object, and otherwise any value. */
  setResult(value: Value, schema?: BlockSchema): void {
    const shown = this.#hold(RESULT_KEY, value, schema);
    this.update({ hasResult: true, hasSecrets: containsMark(shown) });
  }

  addMessage(text: string): void {
    this.#add({ text });
  }

  addObject(name: string, value: Value): void {
    const key = `found ${this.#subjects.size}`;
    this.#hold(key, value);
    this.#add({ text: name, key });
  }

  #add({ text, key }: Omit<TryoutItem, 'at'>): void {
    this.#items.push({ text: this.secrets.mask(text), key, at: Date.now() });
    this.update({});
  }

  #hold(key: string, value: Value, schema?: BlockSchema): Value {
    const shown = concealed(this.secrets, value, schema);
    const hasMembers = isMapping(shown) && shown.entries.size > 0 && !isSensitive(shown);
    // A function's nulls are part of its answer, while an object's are merely not set.
    const isObject = hasMembers && (schema !== undefined || key !== RESULT_KEY);
    const lines = (): ReturnType<Subject['lines']> =>
      isObject ? viewObject(shown, schema) : viewValue('', shown);
    this.#subjects.set(key, { before: shown, after: shown, lines });
    return shown;
  }
}
