import { emptySource, OPEN_SHAPES, type Shape } from '../../../electron/common/forms/shapes.ts';
import type { Slot } from '../../../electron/common/forms/slots.ts';
import type { TextEdit } from '../../../electron/common/syntax/edit.ts';
import type { Option } from './tools.tsx';

const BLANKS: Readonly<Record<Shape['kind'], string>> = {
  string: 'Empty string',
  number: 'Zero',
  bool: 'False',
  list: 'Empty list',
  map: 'Empty map',
  tuple: 'Blank tuple',
  object: 'Empty object',
  dynamic: 'Empty string',
};

/** The values that typing cannot give: unset, null and empty. Where any type will do, they also choose it. */
export function resetOptions(slot: Slot, shape: Shape, reset: (edits: () => TextEdit[]) => void): Option[] {
  const option = (label: string, edits: () => TextEdit[]): Option => ({ label, run: () => reset(edits) });
  return [
    slot.unset && option('Not set', slot.unset),
    option('Null', () => slot.set('null')),
    ...(shape.kind === 'dynamic' ? OPEN_SHAPES : [shape]).map((blank) =>
      option(BLANKS[blank.kind], () => slot.set(emptySource(blank))),
    ),
  ];
}
