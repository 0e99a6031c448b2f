import fs from 'node:fs/promises';
import path from 'node:path';
import type { Request } from '../../common/contract/requests.ts';
import type { VariableView } from '../../common/contract/variables.ts';
import { freeName, type ParsedFile, parsedFile } from '../../common/forms/outline.ts';
import { rewritten } from '../../common/forms/rewrite.ts';
import { SECRETS_FILE } from '../../common/forms/secret-variables.ts';
import { setAttribute } from '../../common/syntax/edit.ts';
import { printValue } from '../../common/syntax/print.ts';
import { DiagnosticError, fail, hasErrors } from '../../common/values/diagnostics.ts';
import { unmark } from '../../common/values/marks.ts';
import { describeType, isPrimitiveType } from '../../common/values/type.ts';
import { isWhollyKnown, type Value } from '../../common/values/value.ts';
import { variableValue } from '../../engine/walk/named-values.ts';
import type { LoadOptions } from '../../language/config/load.ts';
import type { Variable } from '../../language/config/model.ts';
import { collectInputs, type VariableFlag } from '../../language/variables/inputs.ts';
import { isSecret, withoutQuotes } from '../../language/variables/secrets.ts';
import { unlessMissing } from '../../state/private-files.ts';
import { whileEditing } from '../../workspace/edit-lock.ts';
import { writeAtomically } from '../../workspace/files.ts';
import { ignoreInGit } from '../../workspace/folders.ts';
import { checkLink } from '../../workspace/links.ts';
import { readSource } from '../../workspace/sources.ts';
import { readWorkspace, type WorkspaceFiles } from '../workspace-files.ts';

const VALUES_FILE = 'terraform.tfvars';
const PRIVATE = 0o600;

const takesText = ({ constraint }: Variable): boolean => !constraint || isPrimitiveType(constraint.type);

/** The values of the root module's variables: those on disk, and over them those typed into the window. */
export class VariableValues {
  /** A project reads this same list at each call. */
  readonly flags: Extract<VariableFlag, { text: string }>[] = [];
  readonly #folder: string;
  readonly #options: LoadOptions;

  constructor(options: LoadOptions) {
    this.#folder = options.folder;
    this.#options = options;
  }

  async list(): Promise<VariableView[]> {
    const { configuration, inputs, diagnostics } = await this.#read(this.flags);
    // A value for a variable that has been deleted would fail every plan.
    if (!hasErrors(diagnostics))
      this.#keep(this.flags.filter(({ name }) => configuration.root.variables.has(name)));
    return [...configuration.root.variables.values()].map((variable) => {
      const { name, description, constraint } = variable;
      const input = inputs.get(name);
      const value = input?.value ?? variable.default;
      const isTyped = this.flags.some((flag) => flag.name === name);
      return {
        name,
        description,
        type: constraint ? describeType(constraint.type) : 'string',
        takesText: takesText(variable),
        secret: isSecret(variable),
        isTyped,
        origin: isTyped ? 'this window' : (input?.origin ?? (value && 'its default')),
        value: value && !isSecret(variable) && isWhollyKnown(value) ? printValue(value) : undefined,
        file: this.#fileFor(variable, input?.origin),
      };
    });
  }

  /** Without text, forgets what was typed. With `save`, the value goes into a variables file instead. */
  async set({ name, text, save }: Request<'setVariable'>): Promise<void> {
    const others = this.flags.filter((flag) => flag.name !== name);
    if (text !== undefined) {
      const { configuration, inputs } = await this.#read(others);
      const variable = configuration.root.variables.get(name) ?? fail(`There is no variable ${name}`);
      const value = await this.#parse(variable, text);
      if (save) await this.#save(variable, value, this.#fileFor(variable, inputs.get(name)?.origin));
      else others.push({ name, text });
    }
    this.#keep(others);
  }

  async saveSecret({ name: stem, source }: Request<'saveSecret'>): Promise<string> {
    const { variables } = (await this.#read([])).configuration.root;
    return this.#edit(SECRETS_FILE, async (file) => {
      const saved = new Set(file.body.attributes.map(({ name }) => name));
      const name = freeName(stem, (other) => variables.has(other) || saved.has(other));
      await this.#write(file, name, source, true);
      return name;
    });
  }

  #keep(flags: VariableValues['flags']): void {
    this.flags.splice(0, Infinity, ...flags);
  }

  #read(flags: readonly VariableFlag[]): Promise<WorkspaceFiles> {
    return readWorkspace({ ...this.#options, variables: flags });
  }

  /** A value is changed where it stands, or the old one would go on winning. */
  #fileFor(variable: Variable, origin: string | undefined): string {
    return origin?.endsWith('.tfvars') ? origin : isSecret(variable) ? SECRETS_FILE : VALUES_FILE;
  }

  async #parse(variable: Variable, text: string): Promise<Value> {
    const { name } = variable;
    const only = { variables: new Map([[name, variable]]) };
    const { values, diagnostics } = await collectInputs(only, {
      ...this.#options,
      env: {},
      variables: [{ name, text }],
    });
    const value = values.get(name)?.value;
    if (!value || hasErrors(diagnostics)) throw new DiagnosticError(diagnostics);
    const converted = variableValue(variable, { value });
    return takesText(variable) ? unmark(converted) : value;
  }

  async #save(variable: Variable, value: Value, name: string): Promise<void> {
    const { origin } = (await this.#read([])).inputs.get(variable.name) ?? {};
    if (origin?.endsWith('.json'))
      fail(`var.${variable.name} is set in ${origin}`, 'Change it there, with a text editor.');
    await this.#edit(name, (file) => this.#write(file, variable.name, printValue(value), isSecret(variable)));
  }

  #edit<Result>(name: string, edit: (file: ParsedFile) => Promise<Result>): Promise<Result> {
    return whileEditing(path.join(this.#folder, name), async () => edit(await this.#readFile(name)));
  }

  async #readFile(name: string): Promise<ParsedFile> {
    await checkLink(this.#options, name);
    const exists = await unlessMissing(fs.stat(path.join(this.#folder, name)));
    const file = parsedFile(name, exists ? await readSource(this.#folder, name) : '');
    if (file.diagnostics.length > 0) throw new DiagnosticError(file.diagnostics.map(withoutQuotes));
    return file;
  }

  async #write(file: ParsedFile, variable: string, source: string, isPrivate: boolean): Promise<void> {
    const target = path.join(this.#folder, file.name);
    const { text } = rewritten(file, setAttribute(file.text, file.body, variable, source));
    if (isPrivate) {
      await ignoreInGit(this.#options, file.name);
      await fs.appendFile(target, '', { mode: PRIVATE });
      await fs.chmod(target, PRIVATE);
    }
    await writeAtomically(target, text);
  }
}
