import { Eye, EyeOff, Plus, X } from 'lucide-react';
import { type ReactNode, useId, useState } from 'react';
import { freeName } from '../../../../electron/common/forms/outline.ts';
import { couldHoldSecret, isSecret } from '../../../../electron/common/forms/secrets.ts';
import {
  controlFor,
  emptySource,
  type Shape,
  shapeOf,
  type ValueSchema,
} from '../../../../electron/common/forms/shapes.ts';
import {
  appendItem,
  type ElementSlot,
  entrySlots,
  itemSlots,
  memberSlot,
  setEntry,
  type Slot,
} from '../../../../electron/common/forms/slots.ts';
import type { AttributeSchema } from '../../../../electron/common/schema/schema.ts';
import type { Expression } from '../../../../electron/common/syntax/ast.ts';
import { hasErrors } from '../../../../electron/common/values/diagnostics.ts';
import { attributeStep, indexStep, keyStep, type Path } from '../../../../electron/common/values/path.ts';
import { describeType, dynamicType } from '../../../../electron/common/values/type.ts';
import { Button, IconButton } from '../../../components/buttons.tsx';
import { Description } from '../../../components/description.tsx';
import { dropElementDrafts, isAt, useDrafts } from '../../../stores/drafts.ts';
import { focusField } from '../../../stores/navigation.ts';
import { BoolControl } from './bool-control.tsx';
import { FieldList } from './field-list.tsx';
import { useFocusTarget, useForm } from './form-context.ts';
import { Messages, useMessages } from './messages.tsx';
import { absenceOf, ExpressionBox, KeyBox, NumberBox, StringBox } from './text-boxes.tsx';
import { ValueActions } from './value-actions.tsx';

interface EditorProps {
  readonly slot: Slot;
  readonly schema: ValueSchema;
  /** The control's accessible name. */
  readonly label: string;
  readonly secret: boolean;
  readonly required?: boolean;
}

type PartsProps<Kind extends Shape['kind']> = Pick<EditorProps, 'slot' | 'label' | 'secret'> & {
  readonly shape: Extract<Shape, { kind: Kind }>;
};

export const RequiredMark = (): ReactNode => (
  <span className="required-mark" title="Required">
    *
  </span>
);

function RemoveButton({ slot, label }: { slot: ElementSlot; label: string }): ReactNode {
  const { block, change } = useForm();
  const remove = (): void => {
    change(slot.remove);
    dropElementDrafts(block, slot.path);
  };
  return <IconButton icon={X} label={`Remove ${label}`} onPress={remove} />;
}

function Items({ slot, shape, label, secret }: PartsProps<'list' | 'tuple'>): ReactNode {
  const items = itemSlots(slot);
  return items.map((item, index) => (
    // Removing an item must not hand its control's mode to the next.
    <div key={`${index} of ${items.length}`} className="element">
      <ValueEditor
        slot={item}
        schema={shape.kind === 'tuple' ? { type: shape.elements[index] ?? dynamicType } : shape.element}
        label={`${label} item ${index + 1}`}
        secret={secret}
      />
      {shape.kind === 'list' && <RemoveButton slot={item} label={`${label} item ${index + 1}`} />}
    </div>
  ));
}

function Entries({ slot, shape, label, secret }: PartsProps<'map'>): ReactNode {
  const entries = entrySlots(slot);
  const keys = entries.map(({ key }) => key);
  return entries.map((entry, index) => (
    <Entry key={`${index} of ${entries.length}`} path={entry.path}>
      <KeyBox
        label={`${label} key ${index + 1}`}
        path={entry.path}
        value={entry.key}
        taken={keys}
        rename={entry.rename}
      />
      <ValueEditor
        slot={entry}
        schema={shape.element}
        label={`${label} value ${index + 1}`}
        secret={secret}
      />
      <RemoveButton slot={entry} label={`${label} entry ${index + 1}`} />
    </Entry>
  ));
}

function Entry({ path, children }: { path: Path; children: ReactNode }): ReactNode {
  return (
    <div className="element entry" ref={useFocusTarget(path)}>
      {children}
    </div>
  );
}

function Members({ slot, shape, secret }: PartsProps<'object'>): ReactNode {
  const fields = [...shape.members].map(([name, schema]) => {
    const member = memberSlot(slot, name, !shape.obligatory.has(name));
    return {
      name,
      required: schema.required,
      writtenAt: member.expression?.kind === 'null' ? undefined : member.expression?.range.start.offset,
      // Where a member has to be written, null is its way of not being set.
      draw: () => (
        <AttributeField
          name={name}
          schema={schema}
          slot={{ unset: () => member.set('null'), ...member }}
          secret={secret}
        />
      ),
    };
  });
  return (
    <div className="card card-body">
      <FieldList fields={fields} path={slot.path} />
    </div>
  );
}

function AddButton({
  slot,
  shape,
  label,
}: Omit<PartsProps<'list' | 'map' | 'tuple' | 'object'>, 'secret'>): ReactNode {
  const { change } = useForm();
  const add = (): void => {
    if (shape.kind === 'tuple' || shape.kind === 'object') return change(() => slot.set(emptySource(shape)));
    const source = emptySource(shapeOf(shape.element));
    const key = freeName('key', (name) => entrySlots(slot).some((entry) => entry.key === name));
    change(() => (shape.kind === 'map' ? setEntry(slot, key, source) : appendItem(slot, source)));
    focusField([...slot.path, shape.kind === 'map' ? keyStep(key) : indexStep(itemSlots(slot).length)]);
  };
  const what = shape.kind === 'map' ? 'entry' : shape.kind === 'list' ? 'item' : 'value';
  return (
    <Button variant="link" icon={Plus} aria-label={`Add ${what} to ${label}`} onPress={add}>
      Add {what}
    </Button>
  );
}

function innerPaths(slot: Slot, control: Shape | undefined): Path[] {
  if (control?.kind !== 'object')
    return control ? [...itemSlots(slot), ...entrySlots(slot)].map(({ path }) => path) : [];
  return slot.expression?.kind === 'object'
    ? [...control.members.keys()].map((name) => [...slot.path, attributeStep(name)])
    : [];
}

/** Where any type will do, emptying a number must not turn its box into one for text. */
function useFittingControl(shape: Shape, expression: Expression | undefined): Shape | undefined {
  const fitting = controlFor(shape, expression);
  const [last, setLast] = useState(fitting);
  if (shape.kind !== 'dynamic') return fitting;
  if (!expression || expression.kind === 'null') return last ?? fitting;
  if (fitting !== last) setLast(fitting);
  return fitting;
}

/** The control for a value of any type, or for its source text. */
function ValueEditor({ slot, schema, label, secret, required }: EditorProps): ReactNode {
  const { block } = useForm();
  const { expression, path } = slot;
  const [wantsExpression, setWantsExpression] = useState(false);
  const [isRevealed, setRevealed] = useState(false);
  const hasExpressionDraft = useDrafts(({ drafts }) =>
    drafts.some((draft) => isAt(draft, { block, path, box: 'expression' })),
  );
  const shape = shapeOf(schema);
  const literalControl = useFittingControl(shape, expression);
  const fitting = schema.isExpression ? undefined : literalControl;
  const control = wantsExpression || hasExpressionDraft ? undefined : fitting;
  const inner = innerPaths(slot, control);
  const messages = useMessages(path, inner);
  const messagesId = useId();
  // In a map, the key's box takes the keyboard.
  const target = useFocusTarget(path.at(-1)?.kind === 'key' ? [] : path);
  const actions = (
    <ValueActions
      {...{ slot, shape, label }}
      isExpression={!control}
      needsExpression={!fitting}
      onExpression={setWantsExpression}
    />
  );

  const drawBox = (): ReactNode => {
    const hides =
      secret && (control !== undefined || (expression !== undefined && couldHoldSecret(expression)));
    const aria = {
      'aria-label': label,
      'aria-invalid': hasErrors(messages),
      'aria-required': required,
      'aria-describedby': messages.length > 0 ? messagesId : undefined,
    };
    const box = { slot, aria, masked: hides && !isRevealed };
    return (
      <div className="control">
        {!control ? (
          <ExpressionBox {...box} onType={() => setWantsExpression(true)} />
        ) : control.kind === 'number' ? (
          <NumberBox {...box} />
        ) : (
          <StringBox {...box} />
        )}
        {hides && (
          <IconButton
            icon={isRevealed ? EyeOff : Eye}
            label={`Show ${label}`}
            isSelected={isRevealed}
            onPress={() => setRevealed(!isRevealed)}
          />
        )}
        {actions}
      </div>
    );
  };

  const drawControl = (): ReactNode => {
    if (control?.kind === 'bool') {
      return (
        <div className="control-row">
          <BoolControl slot={slot} label={label} />
          {actions}
        </div>
      );
    }
    if (!control || !('element' in control || control.kind === 'tuple' || control.kind === 'object'))
      return drawBox();
    const isWritten = expression !== undefined && expression.kind !== 'null';
    const parts = { slot, label, secret };
    return (
      <div className="collection" role="group" aria-label={label}>
        {(control.kind === 'list' || control.kind === 'tuple') && <Items {...parts} shape={control} />}
        {control.kind === 'map' && <Entries {...parts} shape={control} />}
        {control.kind === 'object' && isWritten && <Members {...parts} shape={control} />}
        <div className="control-row">
          {('element' in control || !isWritten) && <AddButton slot={slot} shape={control} label={label} />}
          {inner.length === 0 && <span className="absence">{absenceOf(slot)}</span>}
          {control.kind === 'object' && isWritten && <span className="absence">{label}</span>}
          {actions}
        </div>
      </div>
    );
  };

  return (
    <div className="value" ref={target}>
      {drawControl()}
      <Messages id={messagesId} messages={messages} />
    </div>
  );
}

interface FieldProps {
  readonly name: string;
  /** Undefined for an argument that no schema describes. */
  readonly schema: (AttributeSchema & ValueSchema) | undefined;
  readonly slot: Slot;
  readonly secret?: boolean;
}

export function AttributeField({ name, schema, slot, secret = false }: FieldProps): ReactNode {
  const type = schema?.type ?? dynamicType;
  const flags = [
    schema && (schema.isExpression ? 'expression' : describeType(type)),
    schema?.writeOnly && 'write-only',
    schema?.deprecated && 'deprecated',
  ];
  return (
    <div className="field">
      <div className="field-label">
        <span className="field-name">
          {name}
          {schema?.required && <RequiredMark />}
        </span>
        <span className="field-type">{flags.filter(Boolean).join(' · ')}</span>
      </div>
      <div className="field-body">
        <ValueEditor
          slot={slot}
          schema={schema ?? { type }}
          label={name}
          required={schema?.required}
          secret={secret || (schema !== undefined && isSecret(schema))}
        />
        <Description text={schema?.description ?? ''} brief />
      </div>
    </div>
  );
}
