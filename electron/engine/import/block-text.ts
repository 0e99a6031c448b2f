import type { BlockSchema } from '../../common/schema/schema.ts';
import { alignAll } from '../../common/syntax/align.ts';
import { parseFile } from '../../common/syntax/parse.ts';
import { isIdentifier, printKey, printValue, quoteString } from '../../common/syntax/print.ts';
import { DiagnosticError, fail } from '../../common/values/diagnostics.ts';
import { withMarks } from '../../common/values/marks.ts';
import { formatPath } from '../../common/values/path.ts';
import type { Type } from '../../common/values/type.ts';
import { isMapping, isNull, SENSITIVE, typeOf, type Value } from '../../common/values/value.ts';
import { decodeBody } from '../../language/blocks/decode.ts';
import type { ImportKey } from '../lifecycle/import.ts';
import type { Substitutes } from './print-body.ts';
import { stringsIn } from './secret-texts.ts';

/** The expressions that stand for literals in one block, with their values. */
export type Bindings = ReadonlyMap<string, Value>;

export const sensitive = (value: Value): Value => withMarks(value, SENSITIVE);

/** What a plan will make of the lines. Throws `DiagnosticError`. */
export function evaluateBody(lines: string, block: BlockSchema, bindings: Bindings): Value {
  const { body, diagnostics } = parseFile(lines, '');
  const decoded = decodeBody(
    body,
    block,
    {
      resolve: ({ root, steps }) => ({
        value:
          bindings.get(formatPath([{ kind: 'attribute', name: root }, ...steps])) ??
          fail(`Unknown name ${root}`),
        consumed: steps.length,
      }),
      functions: { folder: '', phase: 'plan' },
    },
    body.range,
  );
  const faults = [...diagnostics, ...decoded.diagnostics].map(({ range: _range, ...fault }) => fault);
  if (faults.length > 0) throw new DiagnosticError(faults);
  return decoded.value;
}

/** `provider` is given where the type's first word does not say it. */
export function resourceBlock(
  type: string,
  name: string,
  provider: string | undefined,
  lines: string,
): string {
  const body = [provider === undefined ? '' : `  provider = ${provider}\n`, lines].filter(Boolean).join('\n');
  return alignAll(`resource ${quoteString(type)} ${quoteString(name)} {${body && `\n${body}`}}\n`);
}

/** Outlasts the import's warning, since an empty value may mean much: no password, or no waiting period. */
export function unreadNote(fields: readonly string[]): string {
  return fields
    .map((field) => `# ${field} could not be read. Set it before this is changed, destroyed or made anew.\n`)
    .join('');
}

/** An id may not be sensitive, so a variable that holds one is unmasked on the spot. */
export function importBlock(
  address: string,
  key: ImportKey,
  { isSecret, variable }: Pick<Substitutes, 'isSecret' | 'variable'>,
): string {
  const source = (value: Value, name: string): string =>
    stringsIn(value).some(isSecret)
      ? `nonsensitive(${variable(value, ['import', name])})`
      : value.kind === 'string'
        ? quoteString(value.value)
        : printValue(value, '    ');
  if ('id' in key)
    return `import {\n  to = ${address}\n  id = ${source({ kind: 'string', value: key.id }, 'id')}\n}\n`;
  const members = [...(isMapping(key.identity) ? key.identity.entries : [])].filter(
    ([, value]) => !isNull(value),
  );
  const lines = members.map(([name, value]) => `    ${printKey(name)} = ${source(value, name)}\n`);
  return alignAll(`import {\n  to = ${address}\n\n  identity = {\n${lines.join('')}  }\n}\n`);
}

function typeSource(type: Type): string {
  if ('element' in type) return `${type.kind}(${typeSource(type.element)})`;
  if (type.kind === 'tuple') return `tuple([${type.elements.map(typeSource).join(', ')}])`;
  if (type.kind !== 'object') return type.kind === 'dynamic' ? 'any' : type.kind;
  const members = [...type.attributes];
  if (members.length === 0 || !members.every(([name]) => isIdentifier(name) && printKey(name) === name))
    return 'any';
  return `object({ ${members.map(([name, member]) => `${name} = ${typeSource(member)}`).join(', ')} })`;
}

export const variableBlock = (name: string, value: Value): string =>
  `variable ${quoteString(name)} {\n  type      = ${typeSource(typeOf(value))}\n  sensitive = true\n}\n`;
