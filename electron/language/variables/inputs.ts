import fs from 'node:fs/promises';
import path from 'node:path';
import type { Attribute, Expression } from '../../common/syntax/ast.ts';
import { parseExpression } from '../../common/syntax/parse.ts';
import type { Diagnostic, SourceRange } from '../../common/values/diagnostics.ts';
import { didYouMean } from '../../common/values/suggest.ts';
import { compareText } from '../../common/values/text.ts';
import { isPrimitiveType } from '../../common/values/type.ts';
import { stringValue, unknownValue, type Value } from '../../common/values/value.ts';
import type { Base } from '../../workspace/reach.ts';
import { readWithin } from '../../workspace/sources.ts';
import { attributesOf } from '../config/content.ts';
import { parseSource } from '../config/files.ts';
import type { Module, Variable } from '../config/model.ts';
import { placeOf, Report } from '../config/report.ts';
import { evaluateConstant } from '../expressions/constant.ts';
import { isSecret, maskValues, withoutQuotes } from './secrets.ts';

/** `--var`, `--var-file`, or a value from a program. A relative path starts at the workspace folder. */
export type VariableFlag = ({ readonly name: string } & TextOrValue) | { readonly file: string };
type TextOrValue = { readonly text: string } | { readonly value: Value };

export interface Input {
  /** Not yet converted to the variable's type. Unknown if it could not be read. */
  readonly value: Value;
  readonly range?: SourceRange;
  /** In words: `TF_VAR_region`, `terraform.tfvars`, `--var region`. */
  readonly origin: string;
}

export interface Inputs {
  readonly values: Map<string, Input>;
  readonly diagnostics: Diagnostic[];
  /** The names that variable files set although nothing declares them. */
  readonly undeclared: readonly string[];
  /** For quoting in diagnostics only: the values of secrets are masked. */
  readonly sources: Map<string, string>;
}

type Variables = Module['variables'];
type Given = { readonly origin: string } & (TextOrValue | { readonly expression: Expression });

const ENV_PREFIX = 'TF_VAR_';
const DEFAULT_FILES = ['terraform.tfvars', 'terraform.tfvars.json'];
const MAX_UNDECLARED_WARNINGS = 3;

async function automaticFiles(folder: string): Promise<string[]> {
  const names = await fs.readdir(folder).catch((): string[] => []);
  return [
    ...DEFAULT_FILES.filter((name) => names.includes(name)),
    ...names.filter((name) => /\.auto\.tfvars(?:\.json)?$/.test(name)).sort(compareText),
  ];
}

function parseVariableFile(
  text: string,
  file: string,
  variables: Variables,
  { report, sources }: { report: Report; sources: Inputs['sources'] },
): readonly Attribute[] {
  const isJsonFile =
    file.endsWith('.json') || (!file.endsWith('.tfvars') && text.trimStart().startsWith('{'));
  const { body, diagnostics } = parseSource(text, file, isJsonFile);
  const faults = new Report();
  faults.add(diagnostics);
  const attributes = attributesOf(body, faults);
  const hasSecrets = [...variables.values()].some(isSecret);
  if (!hasSecrets) sources.set(file, text);
  else if (faults.diagnostics.length === 0) sources.set(file, maskValues(text, attributes, variables));
  report.add(hasSecrets ? faults.diagnostics.map(withoutQuotes) : faults.diagnostics);
  return attributes;
}

/** Text is taken as it is for a variable of a primitive type or of none, and as an expression otherwise. */
function readInput(given: Given, variable: Variable, sources: Inputs['sources'], report: Report): Input {
  const { origin } = given;
  if ('value' in given) return { value: given.value, origin };
  const { constraint, name } = variable;
  const faults = new Report();
  let expression: Expression | undefined;
  if ('expression' in given) expression = given.expression;
  else if (!constraint || isPrimitiveType(constraint.type)) return { value: stringValue(given.text), origin };
  else {
    const parsed = parseExpression(given.text, `<${origin}>`);
    if (!isSecret(variable)) sources.set(`<${origin}>`, given.text);
    faults.add(parsed.diagnostics);
    expression = parsed.expression;
  }
  const value = expression && faults.attempt(() => evaluateConstant(expression, `the value of var.${name}`));
  report.add(isSecret(variable) ? faults.diagnostics.map(withoutQuotes) : faults.diagnostics);
  return { value: value ?? unknownValue(), origin, ...(expression && { range: expression.range }) };
}

function warnUndeclared(undeclared: readonly Attribute[], variables: Variables, report: Report): void {
  for (const { name, nameRange } of undeclared.slice(0, MAX_UNDECLARED_WARNINGS)) {
    const detail = `${placeOf(nameRange)} sets "${name}", which the root module does not declare.`;
    report.warn('Value for undeclared variable', detail + didYouMean(name, variables.keys()), nameRange);
  }
  const more = undeclared.length - MAX_UNDECLARED_WARNINGS;
  if (more > 0)
    report.warn('Values for undeclared variables', `The variable files hold ${more} more of these.`);
}

function warnAboutCliArguments(env: NodeJS.ProcessEnv, report: Report): void {
  for (const name of ['TF_CLI_ARGS', 'TF_CLI_ARGS_plan', 'TF_CLI_ARGS_apply']) {
    if (!/(?:^|\s)["']?--?(?:var|state)/.test(env[name] ?? '')) continue;
    const detail =
      'Its flags are for the CLIs. Give variables with --var, --var-file or TF_VAR_NAME, and a state path in a local backend.';
    report.warn(`${name} is not read`, detail);
  }
}

/** The winning value of each of the root module's variables that was given one. Later sources win. */
export async function collectInputs(
  { variables }: Pick<Module, 'variables'>,
  options: Base & { env: NodeJS.ProcessEnv; variables: readonly VariableFlag[] },
): Promise<Inputs> {
  const { folder, env } = options;
  const report = new Report();
  const sources = new Map<string, string>();
  const winners = new Map<string, Given>();
  const undeclared = new Map<string, Attribute>();

  for (const name of variables.keys()) {
    const text = env[ENV_PREFIX + name];
    if (text !== undefined) winners.set(name, { text, origin: ENV_PREFIX + name });
  }
  for (const flag of [...(await automaticFiles(folder)).map((file) => ({ file })), ...options.variables]) {
    if ('name' in flag) {
      const { name } = flag;
      const source = 'text' in flag ? '--var' : 'The "variables" option';
      winners.set(name, { ...flag, origin: 'text' in flag ? `--var ${name}` : 'the "variables" option' });
      if (variables.has(name)) continue;
      const detail = `${source} sets "${name}", which the root module does not declare.`;
      report.error('Value for undeclared variable', detail + didYouMean(name, variables.keys()));
      continue;
    }
    const file = path.relative(folder, path.resolve(folder, flag.file)).replaceAll(path.sep, '/');
    const text = await readWithin(options, file).catch((error: unknown) => report.caught(error));
    for (const attribute of text === undefined
      ? []
      : parseVariableFile(text, file, variables, { report, sources })) {
      winners.set(attribute.name, { expression: attribute.expression, origin: file });
      if (!variables.has(attribute.name)) undeclared.set(attribute.name, attribute);
    }
  }
  warnAboutCliArguments(env, report);
  warnUndeclared([...undeclared.values()], variables, report);

  const values = new Map<string, Input>();
  for (const [name, variable] of variables) {
    const given = winners.get(name);
    if (!given) continue;
    values.set(name, readInput(given, variable, sources, report));
    if (variable.deprecated)
      report.warn(`The variable "${name}" is deprecated`, variable.deprecated, variable.range);
  }
  return { values, diagnostics: report.diagnostics, sources, undeclared: [...undeclared.keys()] };
}
