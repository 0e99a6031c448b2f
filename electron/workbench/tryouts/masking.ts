import { isSecretName } from '../../common/launch/profile.ts';
import { markSensitiveAttributes } from '../../common/schema/block-values.ts';
import type { BlockSchema } from '../../common/schema/schema.ts';
import { type Diagnostic, errorDiagnostic } from '../../common/values/diagnostics.ts';
import { valuesEqual } from '../../common/values/equality.ts';
import { containsMark, withMarks } from '../../common/values/marks.ts';
import { formatNumber } from '../../common/values/number.ts';
import { stepSelector } from '../../common/values/path.ts';
import { isNull, SENSITIVE, stringValue, type Value } from '../../common/values/value.ts';
import { childAt, mapChildren } from '../../common/values/walk.ts';
import { Secrets } from '../../engine/walk/secrets.ts';
import { isSecret } from '../../language/variables/secrets.ts';
import { secretsIn } from '../../plugin/secrets.ts';
import type { OpenWorkspace } from '../session/open-workspace.ts';
import { readWorkspace } from '../workspace-files.ts';

export const asSecret = (value: Value): Value => withMarks(value, SENSITIVE);

/** Providers leave many credentials unflagged. */
export function withCredentials(settings: Value): Value {
  return mapChildren(settings, (child, step) =>
    isSecretName(String(stepSelector(step))) ? asSecret(child) : withCredentials(child),
  );
}

/** Of an ephemeral resource, only what the user wrote is shown. */
export function withAllGivenSecret(result: Value, config: Value): Value {
  return mapChildren(result, (child, step) => {
    const written = childAt(config, step);
    return isNull(child) || (written && !containsMark(written) && valuesEqual(written, child))
      ? child
      : asSecret(child);
  });
}

function ownTexts(value: Value): string[] {
  if (value.kind === 'string') return [value.value];
  if (value.kind === 'number') return [formatNumber(value.value)];
  return value.kind === 'map' ? [...value.entries.keys()] : [];
}

/** The secrets that one try-out knows, which it hides wherever they turn up. */
export class Masking {
  readonly #secrets = new Secrets();

  /** Those of the environment, the variables and the state. */
  async learnFrom(workspace: OpenWorkspace): Promise<void> {
    const { folder, options, variables } = workspace;
    const { configuration, inputs } = await readWorkspace(folder, options.env, variables.flags);
    for (const secret of secretsIn(options.env)) this.learn(asSecret(stringValue(secret)));
    for (const [name, variable] of configuration.root.variables) {
      const value = inputs.get(name)?.value ?? variable.default;
      if (value && isSecret(variable)) this.learn(asSecret(value));
    }
    for (const { after } of workspace.subjectsOf(undefined).values()) this.learn(after);
  }

  /** Its marked parts, and those that its schema calls sensitive. */
  learn(value: Value, schema?: BlockSchema): void {
    this.#secrets.note(value, schema);
  }

  diagnostics(diagnostics: readonly Diagnostic[]): Diagnostic[] {
    return this.#secrets.mask(diagnostics);
  }

  text(text: string): string {
    return this.diagnostics([errorDiagnostic(text)])[0]?.summary ?? '';
  }

  /** Marks as sensitive all that is flagged, marked in any way, or holds a known secret. */
  value(value: Value, schema?: BlockSchema): Value {
    const flagged = schema ? markSensitiveAttributes(schema, value) : value;
    this.learn(flagged);
    return this.#byValue(flagged);
  }

  #byValue(value: Value): Value {
    if (value.marks || ownTexts(value).some((text) => this.text(text) !== text)) return asSecret(value);
    return mapChildren(value, (child) => this.#byValue(child));
  }
}
