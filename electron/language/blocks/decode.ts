import { argumentType, collectBlocks, holdsOne } from '../../common/schema/block-values.ts';
import { nestedBlockType } from '../../common/schema/implied-type.ts';
import type { AttributeSchema, BlockSchema, Nested } from '../../common/schema/schema.ts';
import type { Attribute, Block, Body } from '../../common/syntax/ast.ts';
import { blockName } from '../../common/syntax/literal.ts';
import { convert, ValueError } from '../../common/values/convert.ts';
import {
  type Diagnostic,
  DiagnosticError,
  errorDiagnostic,
  fail,
  type SourceRange,
} from '../../common/values/diagnostics.ts';
import { containsMark, withMarks } from '../../common/values/marks.ts';
import { attributeStep, formatPath, indexStep, keyStep, type Path } from '../../common/values/path.ts';
import { didYouMean } from '../../common/values/suggest.ts';
import {
  isNull,
  type Marks,
  nullValue,
  objectValue,
  unknownValue,
  type Value,
} from '../../common/values/value.ts';
import { evaluate } from '../expressions/evaluate.ts';
import type { Scope } from '../expressions/scope.ts';
import { itemsOf, nestedSchemaOf } from './body-items.ts';
import { type BlockInstance, expandBlock } from './expand.ts';

export interface Decoded {
  /** Unknown wherever there was an error. */
  readonly value: Value;
  readonly diagnostics: readonly Diagnostic[];
}

interface Place {
  readonly scope: Scope;
  readonly path: Path;
  /** The header of the enclosing block. */
  readonly range: SourceRange;
  readonly marks: Marks;
  /** Inside a block that may never be generated, nothing is evaluated. */
  readonly placeholder?: boolean;
  readonly diagnostics: Diagnostic[];
}

/** One faulty argument must not hide the faults of the others. */
function orUnknown(place: Place, path: Path, decode: () => Value): Value {
  try {
    return decode();
  } catch (error) {
    if (!(error instanceof DiagnosticError)) throw error;
    place.diagnostics.push(...error.diagnostics.map((diagnostic) => ({ path, ...diagnostic })));
    return unknownValue();
  }
}

function decodeArgument(
  { name, expression, nameRange }: Attribute,
  schema: AttributeSchema,
  place: Place,
  path: Path,
): Value {
  const value = place.placeholder ? unknownValue() : evaluate(expression, place.scope);
  if (!schema.required && !schema.optional && !isNull(value)) {
    fail('Argument is read-only', `The provider decides "${name}"; it cannot be set.`, { range: nameRange });
  }
  try {
    return withMarks(convert(value, argumentType(schema)), place.marks);
  } catch (error) {
    if (!(error instanceof ValueError)) throw error;
    // The keys of a sensitive value are secret too.
    const at = containsMark(value) ? [] : error.path;
    const detail = `Unsuitable value for ${formatPath([attributeStep(name), ...at])}: ${error.reason}.`;
    return fail('Incorrect value type', detail, { range: expression.range, path: [...path, ...at] });
  }
}

function checkCount(
  name: string,
  nested: Nested,
  instances: readonly BlockInstance[],
  range: SourceRange,
): void {
  const most = holdsOne(nested) ? 1 : nested.maxItems || Infinity;
  const blocks = (count: number): string => `${count} "${name}" block${count === 1 ? ' is' : 's are'}`;
  const surplus = instances[most];
  if (surplus) fail(`Too many ${name} blocks`, `At most ${blocks(most)} allowed.`, { range: surplus.range });
  if (instances.length < nested.minItems)
    fail(`Too few ${name} blocks`, `At least ${blocks(nested.minItems)} required.`, { range });
  const labels = new Set<string>();
  for (const { label, range: at } of nested.nesting === 'map' ? instances : []) {
    if (labels.has(label))
      fail(`Duplicate ${name} block`, `The key ${JSON.stringify(label)} is already taken.`, { range: at });
    labels.add(label);
  }
}

function decodeBlocks(
  name: string,
  nested: Nested,
  written: readonly Block[],
  place: Place,
  path: Path,
): Value {
  const instances = written.flatMap((block) => expandBlock(block, nested, place));
  const decoded = instances.map(({ label, body, ...inner }, index) => {
    const which = holdsOne(nested) ? [] : [nested.nesting === 'map' ? keyStep(label) : indexStep(index)];
    return [
      label,
      decodeObject(body, nested.block, { ...place, ...inner, path: [...path, ...which] }),
    ] as const;
  });
  const unsettled = instances.find(({ placeholder }) => placeholder);
  if (!unsettled) checkCount(name, nested, instances, place.range);
  else if (!holdsOne(nested)) return withMarks(unknownValue(nestedBlockType(nested)), unsettled.marks);
  return collectBlocks(nested, decoded);
}

function reportStrays({ attributes, blocks }: Body, schema: BlockSchema, place: Place): void {
  const report = (summary: string, detail: string, name: string, range: SourceRange): void => {
    place.diagnostics.push(
      errorDiagnostic(summary, detail, { range, path: [...place.path, attributeStep(name)] }),
    );
  };
  const near = (name: string): string =>
    didYouMean(name, [...schema.attributes.keys(), ...schema.blocks.keys()]);
  for (const { name, nameRange } of attributes) {
    if (schema.attributes.has(name)) continue;
    const hint = schema.blocks.has(name) ? ` Write it as a block, without "=".` : near(name);
    report('Unsupported argument', `There is no argument named "${name}" here.${hint}`, name, nameRange);
  }
  for (const block of blocks) {
    const name = blockName(block);
    if (!nestedSchemaOf(schema, name)) {
      const hint = schema.attributes.has(name) ? ` Write it as an argument, with "=".` : near(name);
      report(
        'Unsupported block type',
        `There is no block named "${name}" here.${hint}`,
        name,
        block.headerRange,
      );
    } else if (schema.attributes.has(name) && attributes.some((attribute) => attribute.name === name)) {
      report(
        'Duplicate argument',
        `"${name}" is written both as an argument and as blocks.`,
        name,
        block.headerRange,
      );
    }
  }
}

function decodeObject(body: Body, schema: BlockSchema, place: Place): Value {
  const items = itemsOf(body, schema);
  reportStrays(items, schema, place);
  const blocksNamed = (name: string): Block[] => items.blocks.filter((block) => blockName(block) === name);

  const decodeAttribute = (name: string, attribute: AttributeSchema, path: Path): Value => {
    const written = items.attributes.find((candidate) => candidate.name === name);
    if (written) return decodeArgument(written, attribute, place, path);
    const blocks = blocksNamed(name);
    const nested = blocks.length > 0 ? nestedSchemaOf(schema, name) : undefined;
    const value = nested && decodeBlocks(name, nested, blocks, place, path);
    // No blocks at all means "leave it alone"; only `= []` means "none".
    if (value && !('items' in value && value.items.length === 0)) return value;
    if (attribute.required)
      fail('Missing required argument', `The argument "${name}" is required.`, { range: place.range });
    return nullValue(attribute.type);
  };

  const entries: [string, Value][] = [];
  for (const [name, attribute] of schema.attributes) {
    const path = [...place.path, attributeStep(name)];
    entries.push([name, orUnknown(place, path, () => decodeAttribute(name, attribute, path))]);
  }
  for (const [name, nested] of schema.blocks) {
    const path = [...place.path, attributeStep(name)];
    entries.push([
      name,
      orUnknown(place, path, () => decodeBlocks(name, nested, blocksNamed(name), place, path)),
    ]);
  }
  return objectValue(entries);
}

/** Evaluates a block's body to the value that its schema describes. `range` is the block's header. */
export function decodeBody(body: Body, schema: BlockSchema, scope: Scope, range: SourceRange): Decoded {
  const diagnostics: Diagnostic[] = [];
  return {
    value: decodeObject(body, schema, { scope, path: [], range, marks: 0, diagnostics }),
    diagnostics,
  };
}
