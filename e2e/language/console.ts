import { execFileSync } from 'node:child_process';
import { DiagnosticError } from '../../electron/common/values/diagnostics.ts';
import { typeOf } from '../../electron/common/values/value.ts';
import { run, sampleScope, unknownTypes } from '../../electron/language/expressions/evaluate.testing.ts';
import type { Scope } from '../../electron/language/expressions/scope.ts';
import { temporaryFolder } from '../support/folders.ts';
import { labEnv, tofuBinary } from '../support/lab.ts';
import { compactType, showType, showValue } from './console-notation.ts';

const SEPARATOR = '"-- next answer --"';
const ERROR = 'an error';

// In the console, a variable that has no value is unknown.
const VARIABLES = [
  ...Object.entries(unknownTypes).map(([name, type]) => {
    return `variable "${name}" {\n type = ${showType(type).replace('dynamic', 'any')}\n}\n`;
  }),
  'variable "ephemeral" {\n default = "1"\n ephemeral = true\n}\n',
].join('');

/** The console stops at the first error, so each question must have an answer. */
export function askConsole(questions: readonly string[], folder = temporaryFolder()): string[] {
  const input = questions.map((question) => `${question}\n${SEPARATOR}\n`).join('');
  const options = { cwd: folder, env: labEnv(), input, encoding: 'utf8', maxBuffer: 1 << 30 } as const;
  return execFileSync(tofuBinary, ['console', '-no-color'], options).split(`\n${SEPARATOR}\n`).slice(0, -1);
}

/** The console hides a sensitive value and an unknown's marks, and doesn't say whether an unknown may be null. */
const revealing = (source: string) =>
  `[for v in [${source}] : [nonsensitive(v), true ? null : v, v == null]][0]`;

function ourAnswer(source: string, scope: Scope) {
  try {
    const type = compactType(showType(typeOf(run(source, scope))));
    return { answer: `${showValue(run(revealing(source), scope))} of type ${type}` };
  } catch (error) {
    if (!(error instanceof DiagnosticError)) throw new Error(`${source} throws`, { cause: error });
    return { answer: ERROR, message: error.message, refused: error.message.includes('Unsupported use') };
  }
}

/** Where we and OpenTofu differ in value, type, marks or whether there is an error; what we refuse; and what has a value. */
export function compareWithConsole(
  sources: readonly string[],
  files: Record<string, string | Uint8Array> = {},
) {
  const folder = temporaryFolder({ ...files, 'variables.tf': VARIABLES });
  const verdicts = askConsole(
    sources.map((source) => `can([${source}, 0][1])`),
    folder,
  );
  const valid = sources.filter((_, index) => verdicts[index] === 'true');
  const answers = askConsole(
    valid.flatMap((source) => [revealing(source), `type(${source})`]),
    folder,
  );
  const theirs = new Map(
    valid.map((source, index) => [
      source,
      `${answers[2 * index]} of type ${compactType(answers[2 * index + 1]!)}`,
    ]),
  );
  const scope = sampleScope({ folder });
  const refusals: string[] = [];
  const disagreements = sources.flatMap((source) => {
    const { answer, message, refused } = ourAnswer(source, scope);
    if (refused) refusals.push(source);
    const tofu = theirs.get(source) ?? ERROR;
    return refused || answer === tofu ? [] : [{ source, ours: message ?? answer, tofu }];
  });
  return { disagreements, refusals, valid };
}
