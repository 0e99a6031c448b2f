import fc from 'fast-check';
import * as edit from './edit.ts';
import { literalKey } from './literal.ts';
import { bodyData, bodyOf, dataOf, expressionOf } from './shapes.testing.ts';

/** As `tofu fmt` leaves it. Comments that say "keep" belong to nothing that an edit removes. */
export const FORMATTED = `# keep 1

resource "a" "b" {
  name    = "x" # trailing
  counted = 10  # another
  // keep 2

  tags = {
    a      = 1
    "é é"  = [1, 2]
    longer = { a = 1, for = 2 }
  }
  list = [
    "one", # first
    # keep 3
    {
      a = 1,
      b = 2,
    },
    []
  ]
  text  = <<-EOT
    a = 1
    # not a comment }
  EOT
  empty = {}

  /* keep 4 */

  # attached
  inner { a = 1 }
  inner {}
}

only_blocks {
  # attached too
  inner {
    # keep 5

  }
}
`;

/** Valid, but laid out as nobody should. */
export const UNTIDY = `\uFEFFtop=[1 /* keep 1 */ ,2
, <<E
x
E
   # keep 2
,3]
a "b" { /* keep 3 */ name = { a:1, a = 2, for = [
] } }
c { # keep 4

\ttags={a=1 /* keep 5 */ ,
b=<<E
y
E
c=[{a=1},{
}],}
\tinner { /* keep 6 */ }
/* keep 7 */ }
last = [ /* keep 8 */ ]`;

const SOURCES = [
  '1',
  '"a # b"',
  '[]',
  '{}',
  '[1, "b"]',
  '{ a = 1, b = [] }',
  '{\n  a = 1\n  long = [\n    2,\n  ]\n}',
  '<<EOT\n  one\n\n}\nEOT',
  '<<-EOT\n    two ${1}\n  EOT\n',
  '{\n  a = <<EOT\n three\nEOT\n}',
  'f(\n  1,\n)',
  '1 +\n2',
  '2 # why',
];

export const editSteps = fc.array(
  fc.record({
    choice: fc.nat(),
    name: fc.constantFrom('a', 'b', 'name', 'tags', 'much_longer_name', 'for', 'größe'),
    source: fc.constantFrom(...SOURCES),
  }),
  { minLength: 1, maxLength: 12 },
);

/** A possible edit: the nodes it may discard, the same change made to plain data, and the edit itself. */
const option = (discarded, change, edits) => ({ discarded, change, edits });

function* editsOfBody(text, parent, data, step) {
  const { name, source, value } = step;
  const { attributes, blocks } = parent.body ?? parent;
  for (const target of new Set([name, ...Object.keys(data.attributes)])) {
    const old = attributes.filter((attribute) => attribute.name === target);
    yield option(
      old,
      () => (data.attributes[target] = value),
      () => edit.setAttribute(text, parent, target, source),
    );
    yield option(
      old,
      () => delete data.attributes[target],
      () => edit.removeAttribute(text, parent, target),
    );
  }
  yield option(
    [],
    () => data.blocks.push({ header: ['added', 'a "label"'], attributes: { [name]: value }, blocks: [] }),
    () => edit.appendBlock(text, parent, 'added', ['a "label"'], `${name} = ${source.replace('+\n', '+ ')}`),
  );
  for (const attribute of attributes) {
    yield* editsOfValue(text, attribute.expression, [data.attributes, attribute.name], step);
  }
  for (const [index, block] of blocks.entries()) {
    yield option(
      [block],
      () => data.blocks.splice(index, 1),
      () => edit.removeBlock(text, block),
    );
    yield* editsOfBody(text, block, data.blocks[index], step);
  }
}

function* editsOfValue(text, expression, [holder, place], step) {
  yield option(
    [expression],
    () => (holder[place] = step.value),
    () => edit.replaceExpression(text, expression, step.source),
  );
  if (expression.kind === 'tuple') yield* editsOfTuple(text, expression, holder[place], step);
  if (expression.kind === 'object') yield* editsOfObject(text, expression, holder[place], step);
}

function* editsOfTuple(text, tuple, data, step) {
  yield option(
    [],
    () => data.push(step.value),
    () => edit.appendTupleItem(text, tuple, step.source),
  );
  for (const [index, item] of tuple.items.entries()) {
    yield option(
      [item],
      () => (data[index] = step.value),
      () => edit.setTupleItem(text, tuple, index, step.source),
    );
    yield option(
      [item],
      () => data.splice(index, 1),
      () => edit.removeTupleItem(text, tuple, index),
    );
    yield* editsOfValue(text, item, [data, index], step);
  }
}

function* editsOfObject(text, object, data, step) {
  for (const key of new Set([step.name, ...Object.keys(data)])) {
    const old = object.items.filter((item) => literalKey(item.key) === key).map((item) => item.value);
    yield option(
      old,
      () => (data[key] = step.value),
      () => edit.setObjectItem(text, object, key, step.source),
    );
    yield option(
      old,
      () => delete data[key],
      () => edit.removeObjectItem(text, object, key),
    );
    if (old.length > 0) yield* editsOfValue(text, old.at(-1), [data, key], step);
  }
}

export function randomEdit(text, step) {
  const body = bodyOf(text);
  const expected = bodyData(body);
  const options = [
    ...editsOfBody(text, body, expected, { ...step, value: dataOf(expressionOf(step.source)) }),
  ];
  const { discarded, change, edits } = options[step.choice % options.length];
  change();
  const isDiscarded = ({ index }) =>
    discarded.some(({ range }) => range.start.offset <= index && index < range.end.offset);
  const comments = [...text.matchAll(/keep \d/g)].filter((match) => !isDiscarded(match)).map(String);
  return { edited: edit.applyEdits(text, edits()), expected, comments };
}
