import { valueKey } from '../../../common/values/equality.ts';
import { type Diagnostic, hasErrors } from '../../../common/values/diagnostics.ts';
import type { Value } from '../../../common/values/value.ts';
import { plan, type Planned, planVerdict, validate } from './check.ts';
import { byField, type Draft, type Outline, render, type Slot, withoutSlots } from './slots.ts';
import type { Imported, Verdict } from './verdict.ts';

/** How many calls one stage of the work may make. A question that was asked before is free. */
const CALLS_PER_STAGE = 250;

/** Puts drafts for one object to the provider, each question once. */
export class Trials {
  private calls = 0;
  private readonly validations = new Map<string, readonly Diagnostic[]>();
  private readonly verdicts = new Map<string, Verdict>();
  private readonly creations = new Map<string, Planned>();

  readonly imported: Imported;
  readonly outline: Outline;

  constructor(imported: Imported, outline: Outline) {
    this.imported = imported;
    this.outline = outline;
  }

  /** Searches end when this is so, with the best that they have. */
  get exhausted(): boolean {
    return this.calls >= CALLS_PER_STAGE;
  }

  beginStage(): void {
    this.calls = 0;
  }

  configOf(draft: Draft): Value {
    return render(this.outline.root, draft);
  }

  validate(draft: Draft): Promise<readonly Diagnostic[]> {
    return this.once(this.validations, draft, (config) => validate(this.imported, config));
  }

  async verdict(draft: Draft): Promise<Verdict> {
    const diagnostics = await this.validate(draft);
    if (hasErrors(diagnostics)) return { kind: 'invalid', diagnostics };
    return this.once(this.verdicts, draft, (config) => planVerdict(this.imported, config, diagnostics));
  }

  /** Plans the draft as a new object, which shows what the provider fills in by itself. */
  async creation(draft: Draft): Promise<Planned> {
    const diagnostics = await this.validate(draft);
    if (hasErrors(diagnostics)) return { diagnostics };
    return this.once(this.creations, draft, (config) => plan(this.imported, config));
  }

  async canCreate(draft: Draft): Promise<boolean> {
    return (await this.creation(draft)).plan !== undefined;
  }

  private async once<Answer>(
    answers: Map<string, Answer>,
    draft: Draft,
    ask: (config: Value) => Promise<Answer>,
  ): Promise<Answer> {
    const config = this.configOf(draft);
    const key = valueKey(config);
    const known = answers.get(key);
    if (known) return known;
    this.calls++;
    const answer = await ask(config);
    answers.set(key, answer);
    return answer;
  }
}

/** Makes as many of the changes as `accepts` allows, trying them all at once and then by halves. */
export async function asManyAsPossible<Change>(
  trials: Trials,
  draft: Draft,
  changes: readonly Change[],
  apply: (draft: Draft, changes: readonly Change[]) => Draft,
  accepts: (draft: Draft) => Promise<boolean>,
): Promise<Draft> {
  if (changes.length === 0 || trials.exhausted) return draft;
  const changed = apply(draft, changes);
  if (await accepts(changed)) return changed;
  if (changes.length === 1) return draft;
  const middle = Math.ceil(changes.length / 2);
  const half = await asManyAsPossible(trials, draft, changes.slice(0, middle), apply, accepts);
  return asManyAsPossible(trials, half, changes.slice(middle), apply, accepts);
}

export function dropAsManyAsPossible(
  trials: Trials,
  draft: Draft,
  slots: readonly Slot[],
  accepts: (draft: Draft) => Promise<boolean>,
): Promise<Draft> {
  const drop = (from: Draft, groups: readonly Slot[][]): Draft => withoutSlots(from, groups.flat());
  return asManyAsPossible(trials, draft, byField(slots), drop, accepts);
}
