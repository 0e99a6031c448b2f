import type { Json } from '../../common/json/json.ts';
import { DiagnosticError } from '../../common/values/diagnostics.ts';
import { valuesEqual, valuesIdentical } from '../../common/values/equality.ts';
import { unmark } from '../../common/values/marks.ts';
import type { Value } from '../../common/values/value.ts';
import { evaluateBody, sensitive } from './block-text.ts';
import { readJsonText, replaceStrings } from './json-strings.ts';
import { printBody } from './print-body.ts';
import { checkConfig } from './repair/check.ts';
import type { Imported, Repaired, Verdict } from './repair/verdict.ts';
import { secretsOf, stringsIn } from './secret-texts.ts';

/** A new block's arguments, and the verdict on the text that they are written as. */
export interface Draft extends Pick<Repaired, 'unread'> {
  /** Without marks. */
  readonly config: Value;
  readonly verdict: Verdict;
  /** The strings that are written with `jsonencode`. */
  readonly documents: ReadonlyMap<string, Json>;
  /** Its lines without references or secrets from elsewhere, which are known to evaluate to `config`. */
  readonly provenLines?: string;
}

/** Each costs a plan. */
const MAX_SINGLE_TRIES = 8;

const samePlan = (a: Verdict, b: Verdict): boolean =>
  a.kind === b.kind &&
  (a.kind === 'clean' || ('after' in a && 'after' in b && valuesIdentical(a.after, b.after)));

/** `jsonencode` sorts keys and drops spaces, which only some providers take for the same document. */
async function withDocuments(
  imported: Imported,
  { config: marked, verdict, unread }: Repaired,
): Promise<Draft> {
  const secrets = new Set(secretsOf(imported.schema.block, imported.object.value));
  let config = unmark(marked);
  const documents = new Map<string, Json>();
  const respelled = new Map<string, string>();
  for (const text of stringsIn(config)) {
    const read = secrets.has(text) ? undefined : readJsonText(text);
    if (read) documents.set(read.encoded, read.json);
    if (read && read.encoded !== text) respelled.set(text, read.encoded);
  }
  const attempt = async (replacements: ReadonlyMap<string, string>): Promise<boolean> => {
    const altered = replaceStrings(config, replacements);
    const isSame = samePlan(verdict, await checkConfig(imported, altered));
    if (isSame) config = altered;
    return isSame;
  };
  const isSettled = respelled.size === 0 || verdict.kind === 'invalid' || (await attempt(respelled));
  if (!isSettled && respelled.size > 1)
    for (const one of [...respelled].slice(0, MAX_SINGLE_TRIES)) await attempt(new Map([one]));
  return { config, verdict, documents, unread };
}

/** Writes the configuration out and reads it back, since not every value has a literal of exactly its type. */
export async function makeDraft(imported: Imported, repaired: Repaired): Promise<Draft> {
  const draft = await withDocuments(imported, repaired);
  if (draft.verdict.kind === 'invalid') return draft;
  const { block } = imported.schema;
  const bindings = new Map<string, Value>();
  const variable = (value: Value): string => {
    const source = `var.secret${bindings.size}`;
    bindings.set(source, sensitive(value));
    return source;
  };
  let lines: string;
  let written: Value;
  try {
    lines = printBody(block, draft.config, {
      documents: draft.documents,
      isSecret: () => false,
      reference: () => undefined,
      variable,
    });
    written = unmark(evaluateBody(lines, block, bindings));
  } catch (error) {
    if (!(error instanceof DiagnosticError)) throw error;
    return { ...draft, verdict: { kind: 'invalid', diagnostics: error.diagnostics } };
  }
  if (valuesEqual(written, draft.config)) return { ...draft, provenLines: lines };
  return { ...draft, config: written, verdict: await checkConfig(imported, written) };
}
