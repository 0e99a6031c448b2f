import { ChevronDown, Link2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { emptySource, OPEN_SHAPES, type Shape } from '../../../../electron/common/forms/shapes.ts';
import type { Slot } from '../../../../electron/common/forms/slots.ts';
import type { TextEdit } from '../../../../electron/common/syntax/edit.ts';
import { ActionMenu, type MenuAction } from '../../../components/action-menu.tsx';
import { IconButton } from '../../../components/buttons.tsx';
import { dropDraftsUnder } from '../../../stores/drafts.ts';
import { useForm } from './form-context.ts';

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

interface Props {
  readonly slot: Slot;
  readonly shape: Shape;
  readonly label: string;
  readonly isExpression: boolean;
  /** No other control can show what is written. */
  readonly needsExpression: boolean;
  readonly onExpression: (isExpression: boolean) => void;
}

/** Switches a field to an expression, and sets the values that typing cannot: unset, null and empty. */
export function ValueActions({
  slot,
  shape,
  label,
  isExpression,
  needsExpression,
  onExpression,
}: Props): ReactNode {
  const { block, change } = useForm();
  const switchTo = (expression: boolean): void => {
    dropDraftsUnder(block, slot.path);
    onExpression(expression);
  };
  const action = (words: string, edits: () => TextEdit[]): MenuAction => ({
    label: words,
    run: () => {
      change(edits);
      switchTo(false);
    },
  });
  return (
    <span className="value-actions">
      <IconButton
        icon={Link2}
        label={`Use an expression for ${label}`}
        isSelected={isExpression}
        isDisabled={needsExpression}
        onPress={() => switchTo(!isExpression)}
      />
      <ActionMenu
        actions={[
          slot.unset && action('Not set', slot.unset),
          action('Null', () => slot.set('null')),
          ...(shape.kind === 'dynamic' ? OPEN_SHAPES : [shape]).map((blank) =>
            action(BLANKS[blank.kind], () => slot.set(emptySource(blank))),
          ),
        ]}
      >
        <IconButton icon={ChevronDown} label={`Reset ${label}`} />
      </ActionMenu>
    </span>
  );
}
