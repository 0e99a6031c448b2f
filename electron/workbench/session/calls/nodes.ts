// Fields and values as one kind of tree, which can be drawn and compared.
import { type Field, type Message, wireName } from '../../../common/calls/message.ts';
import { countOf } from '../../../common/changes/describe.ts';
import { escapeUnprintable } from '../../../common/changes/display.ts';
import type { Cell } from '../../../common/contract/call-views.ts';
import { printKey, quoteString } from '../../../common/syntax/quote.ts';
import { describeDiagnostic } from '../../../common/values/diagnostics.ts';
import { isSensitive, unmark } from '../../../common/values/marks.ts';
import { formatNumber } from '../../../common/values/number.ts';
import { formatPath } from '../../../common/values/path.ts';
import { sortedEntries } from '../../../common/values/text.ts';
import { describeType } from '../../../common/values/type.ts';
import { isMapping, isSequence, typeOf, type Value } from '../../../common/values/value.ts';
import { bytesText, describeBytes, markMasked, storedValue } from './raw-data.ts';
import { printRefinements, printValueText, SENSITIVE_WORD } from './value-text.ts';

export interface Node {
  readonly type: string;
  readonly cell: Cell;
  /** With its secrets. Nodes that have one are compared by it. */
  readonly value?: Value;
  /** For comparing where there is no value, if the cell does not say all. */
  readonly identity?: string;
  /** Present if the cell hides something. */
  readonly reveal?: () => string;
  /** By the step that leads to each: `.name`, `["key"]` or `[0]`. */
  readonly children?: () => [step: string, node: Node][];
}

const keyed = (key: string): string => `[${JSON.stringify(key)}]`;

export function groupNode(type: string, text: string, children: NonNullable<Node['children']>): Node {
  return { type, cell: { kind: 'group', text }, children };
}

function shape(value: Value): Pick<Node, 'cell' | 'children' | 'reveal'> {
  if (value.kind === 'null') return { cell: { kind: 'null', text: 'null' } };
  if (value.kind === 'unknown') {
    const note = isSensitive(value) ? undefined : printRefinements(value.refinements);
    return { cell: { kind: 'unknown', text: 'unknown', note } };
  }
  if (isSensitive(value))
    return { cell: { kind: 'secret', text: SENSITIVE_WORD }, reveal: () => printValueText(unmark(value)) };
  if (isSequence(value)) {
    return {
      cell: { kind: 'group', text: value.items.length > 0 ? countOf(value.items.length, 'element') : '[]' },
      children: () => value.items.map((item, index) => [`[${index}]`, valueNode(item)]),
    };
  }
  if (isMapping(value)) {
    const { size } = value.entries;
    const step = (key: string): string => (value.kind === 'map' ? keyed(key) : `.${printKey(key)}`);
    return {
      cell: {
        kind: 'group',
        text: size === 0 ? '{}' : countOf(size, value.kind === 'map' ? 'key' : 'attribute'),
      },
      children: () => sortedEntries(value.entries).map(([key, item]) => [step(key), valueNode(item)]),
    };
  }
  if (value.kind === 'string') return { cell: { kind: 'string', text: quoteString(value.value) } };
  const text = value.kind === 'number' ? formatNumber(value.value) : String(value.value);
  return { cell: { kind: value.kind, text } };
}

export function valueNode(value: Value): Node {
  const type = value.kind === 'object' || value.kind === 'tuple' ? value.kind : describeType(typeOf(value));
  return { type, value, ...shape(value) };
}

function textNode(type: string, kind: Cell['kind'], text: string, real: string): Node {
  return { type, cell: { kind, text }, identity: real, ...(real !== text && { reveal: () => real }) };
}

function bytesNode(shown: Uint8Array, real: Uint8Array): Node {
  if (real.length === 0) return { type: 'bytes', cell: { kind: 'null', text: 'none' } };
  const isMasked = Buffer.compare(shown, real) !== 0;
  return {
    type: 'bytes',
    cell: {
      kind: isMasked ? 'secret' : 'bytes',
      text: isMasked ? SENSITIVE_WORD : bytesText(shown),
      note: describeBytes(real),
    },
    identity: Buffer.from(real).toString('base64'),
    ...(isMasked && { reveal: () => bytesText(real) }),
  };
}

function noted(node: Node, note: string): Node {
  return { ...node, cell: { ...node.cell, note } };
}

/** `shown` has marks on its secret values and its text masked. `real` is the same field as it was sent. */
export function fieldNode(shown: Field, given: Field | undefined): Node {
  const twin = <Same extends Field>(same: Same): Same => (given?.kind === same.kind ? (given as Same) : same);
  switch (shown.kind) {
    case 'value':
      return valueNode(shown.value);
    case 'text':
      return textNode('string', 'string', quoteString(shown.text), quoteString(twin(shown).text));
    case 'flag':
      return { type: 'bool', cell: { kind: 'bool', text: String(shown.flag) } };
    case 'integer':
      return { type: 'integer', cell: { kind: 'number', text: String(shown.integer) } };
    case 'choice':
      return { type: 'enum', cell: { kind: 'plain', text: shown.choice } };
    case 'path':
      return { type: 'path', cell: { kind: 'plain', text: escapeUnprintable(formatPath(shown.path)) } };
    case 'bytes':
      return bytesNode(shown.bytes, twin(shown).bytes);
    case 'diagnostic': {
      const { severity, path } = shown.diagnostic;
      const [text, actual] = [
        describeDiagnostic(shown.diagnostic),
        describeDiagnostic(twin(shown).diagnostic),
      ];
      const node = textNode(severity, 'plain', text, actual);
      return path ? noted(node, `at ${formatPath(path)}`) : node;
    }
    case 'undecoded': {
      const { loose, bytes } = twin(shown);
      const node = loose ? valueNode(markMasked(loose, shown.loose)) : bytesNode(shown.bytes, bytes);
      return { ...noted(node, shown.note), type: shown.format };
    }
    case 'stored': {
      const value = storedValue(shown, twin(shown));
      return value
        ? { ...valueNode(value), type: shown.json ? 'stored JSON' : 'stored flatmap' }
        : textNode('stored JSON', 'plain', shown.json, twin(shown).json);
    }
    case 'list':
      if (shown.items.length === 0) return { type: 'list', cell: { kind: 'null', text: 'none' } };
      // Their order is that of a map in Go, and would differ between equal answers.
      if (shown.items[0]?.kind === 'path') {
        const paths = shown.items.map((item) => fieldNode(item, undefined).cell.text);
        return { type: 'paths', cell: { kind: 'plain', text: paths.sort().join(', ') } };
      }
      return groupNode('list', countOf(shown.items.length, 'item'), () =>
        shown.items.map((item, index) => [`[${index}]`, fieldNode(item, twin(shown).items[index])]),
      );
    case 'map':
      return groupNode('map', countOf(shown.entries.size, 'key'), () =>
        [...shown.entries].map(([key, item]) => [keyed(key), fieldNode(item, twin(shown).entries.get(key))]),
      );
    case 'message':
      return messageNode(shown.message, twin(shown).message);
  }
}

export function messageNode(shown: Message, real: Message | undefined): Node {
  return groupNode('message', '', () =>
    Object.entries(shown).flatMap(([name, field]): [string, Node][] =>
      field ? [[`.${wireName(name)}`, fieldNode(field, real?.[name])]] : [],
    ),
  );
}
