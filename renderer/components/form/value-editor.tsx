import { Link2 } from 'lucide-react';
import { type ReactNode, useEffect, useId, useRef, useState } from 'react';
import {
  controlFor,
  describeLimits,
  emptySource,
  type Shape,
  shapeOf,
  type ValueSchema,
} from '../../../electron/common/forms/shapes.ts';
import {
  entrySlots,
  itemSlots,
  memberSlot,
  setAgain,
  type Slot,
} from '../../../electron/common/forms/slots.ts';
import { objectSummary } from '../../../electron/common/forms/summaries.ts';
import { textIn } from '../../../electron/common/forms/typing.ts';
import type { AttributeSchema } from '../../../electron/common/schema/schema.ts';
import type { Expression } from '../../../electron/common/syntax/ast.ts';
import type { TextEdit } from '../../../electron/common/syntax/edit.ts';
import { hasErrors } from '../../../electron/common/values/diagnostics.ts';
import { attributeStep, type Path } from '../../../electron/common/values/path.ts';
import { describeType, dynamicType } from '../../../electron/common/values/type.ts';
import { isAt } from '../../stores/drafts.ts';
import { BoolControl } from './bool-control.tsx';
import { Entries, Items, type Part } from './collections.tsx';
import { pathMark } from './field-focus.ts';
import { type Field, FieldList } from './field-list.tsx';
import { FieldName, FieldNotes } from './field-notes.tsx';
import { FoldCard } from './fold-card.tsx';
import { useForm, useObservation } from './form-context.ts';
import { Messages, useMessages } from './messages.tsx';
import { TextBox } from './text-box.tsx';
import { AddLink, OptionsMenu, Tool } from './tools.tsx';
import type { Secrecy } from './use-box-text.ts';
import { rowOptions } from './use-rows.ts';
import { resetOptions } from './value-options.ts';

interface EditorProps extends Part {
  readonly secrecy: Secrecy;
  readonly required?: boolean;
  readonly computed?: boolean;
}

function Members(props: {
  slot: Slot;
  shape: Extract<Shape, { kind: 'object' }>;
  secrecy: Secrecy;
}): ReactNode {
  const { slot, shape, secrecy } = props;
  const fields = [...shape.members].map(([name, schema]): Field => {
    const member = memberSlot(slot, name, !shape.obligatory.has(name));
    return {
      name,
      required: schema.required,
      about: schema,
      writtenAt: member.expression?.kind === 'null' ? undefined : member.expression?.range.start.offset,
      draw: () => <AttributeField name={name} schema={schema} slot={member} secrecy={secrecy} />,
    };
  });
  return <FieldList fields={fields} path={slot.path} />;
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

/** Emptying a box removes its argument, and typing on must not move it to the end of the block. */
function useKeptPlace(slot: Slot): Slot {
  const filled = useRef<Slot>(undefined);
  useEffect(() => {
    if (slot.expression) filled.current = slot;
  });
  return slot.expression ? slot : { ...slot, set: (source) => setAgain(slot, filled.current, source) };
}

/** What it means that nothing shows in a control: unset, null and empty look alike otherwise. */
function useAbsence(
  { expression, path }: Slot,
  computed: boolean | undefined,
): { word: string; hint?: string } {
  const observed = useObservation(path)?.default;
  if (expression && expression.kind !== 'null') return { word: 'empty' };
  const hint =
    observed !== undefined && path.at(-1)?.kind === 'attribute'
      ? `default ${observed} (observed)`
      : computed
        ? 'the provider decides'
        : undefined;
  return { word: expression ? 'null' : 'not set', hint };
}

/** The control for a value of any type, or for its source text. */
function ValueEditor(props: EditorProps): ReactNode {
  const { schema, label, secrecy, row } = props;
  const slot = useKeptPlace(props.slot);
  const { keeper, drafts, change, focusField, workspace } = useForm();
  const { expression, path } = slot;
  const [wantsExpression, setWantsExpression] = useState(false);
  const [isInvited, setInvited] = useState(false);
  const hasExpressionDraft = drafts.some((draft) =>
    isAt(draft, { block: keeper.block, path, box: 'expression' }),
  );
  const shape = shapeOf(schema);
  const literalControl = useFittingControl(shape, expression);
  const fitting = schema.isExpression ? undefined : literalControl;
  const control = wantsExpression || hasExpressionDraft ? undefined : fitting;
  const inner = innerPaths(slot, control);
  const messages = useMessages(path, inner);
  const messagesId = useId();
  const { word, hint } = useAbsence(slot, props.computed);
  const absence = hint ? `${word} · ${hint}` : word;

  const switchTo = (isExpression: boolean): void => {
    const typed = drafts.find((draft) => isAt(draft, { block: keeper.block, path, box: 'value' }));
    if (isExpression !== !control) keeper.dropUnder(path);
    if (typed && isExpression) {
      const text = typed.secret?.source ?? typed.text;
      keeper.keep({ ...typed, box: 'expression', text, over: textIn(slot, 'expression') });
    }
    setWantsExpression(isExpression);
    setInvited(isExpression);
    if (!isExpression) focusField(path);
  };
  const reset = (edits: () => TextEdit[]): void => {
    if (!change(edits)) return;
    keeper.dropUnder(path);
    setWantsExpression(false);
  };
  const goesBack = !control && fitting !== undefined;
  const tools = (
    <>
      <OptionsMenu
        label={label}
        groups={() => [
          [
            control && { label: 'Use an expression', keys: 'Ctrl+Space', run: () => switchTo(true) },
            goesBack && { label: 'Use a plain value', run: () => switchTo(false) },
            workspace?.jumpFrom(slot),
          ],
          resetOptions(slot, shape, reset),
          row ? rowOptions(row) : [],
        ]}
      />
      <Tool
        isShortcut
        isQuiet={control !== undefined && control.kind !== 'string' && control.kind !== 'number'}
        icon={Link2}
        label={`Use an expression for ${label}`}
        isPressed={!control}
        onPress={() => switchTo(!goesBack)}
      />
    </>
  );
  const rowEnd = (words: string | false | undefined): ReactNode => (
    <>
      {words && (
        <span className="absence ellipsis" title={words}>
          {words}
        </span>
      )}
      <span className="tools">{tools}</span>
    </>
  );

  const drawControl = (): ReactNode => {
    const collection = {
      slot,
      label,
      maxItems: schema.nested?.maxItems ?? 0,
      draw: (part: Part) => <ValueEditor {...part} secrecy={secrecy} />,
    };
    switch (control?.kind) {
      case 'bool':
        return (
          <div className="control-row">
            <BoolControl slot={slot} label={label} />
            {rowEnd(hint)}
          </div>
        );
      case 'list':
      case 'tuple':
        return (
          <Items {...collection} shape={control}>
            {rowEnd(inner.length === 0 && absence)}
          </Items>
        );
      case 'map':
        return (
          <Entries {...collection} shape={control}>
            {rowEnd(inner.length === 0 && absence)}
          </Entries>
        );
      case 'object': {
        if (expression?.kind === 'object') {
          const summary = objectSummary(slot, control.members, secrecy !== undefined);
          return (
            <FoldCard
              {...{ summary, path, tools }}
              title={label}
              siblings={props.siblings ?? 1}
              row={path.at(-1)?.kind === 'index' ? row : undefined}
            >
              <Members slot={slot} shape={control} secrecy={secrecy} />
            </FoldCard>
          );
        }
        const add = (): void => {
          if (change(() => slot.set(emptySource(control)))) focusField(path);
        };
        return (
          <div className="control-row" role="group" aria-label={label}>
            <AddLink label={`Add value to ${label}`} onPress={add}>
              Add value
            </AddLink>
            {rowEnd(absence)}
          </div>
        );
      }
      default:
        return (
          <TextBox
            {...{ slot, schema, secrecy }}
            onInvited={isInvited ? () => setInvited(false) : undefined}
            kind={!control ? 'expression' : control.kind === 'number' ? 'number' : 'string'}
            placeholder={absence}
            aria={{
              'aria-label': label,
              'aria-invalid': hasErrors(messages),
              'aria-required': props.required,
              'aria-describedby': messages.length > 0 ? messagesId : undefined,
            }}
            onExpression={() => switchTo(true)}
            // Text on its way to an expression may pass through a literal.
            onType={() => setWantsExpression(!control)}
          >
            {tools}
          </TextBox>
        );
    }
  };

  return (
    <div className="value" data-path={pathMark(path)}>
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
  /** Of the value around it. */
  readonly secrecy?: Secrecy;
}

export function AttributeField({ name, schema, slot, secrecy }: FieldProps): ReactNode {
  const type = schema?.type ?? dynamicType;
  const flags = [
    schema && (schema.isExpression ? 'expression' : describeType(type)),
    schema?.nested && describeLimits(schema.nested),
    schema?.sensitive && 'sensitive',
    schema?.writeOnly && 'write-only',
    schema?.computed && 'computed',
    schema?.deprecated && 'deprecated',
  ];
  return (
    <div className="field" data-deprecated={schema?.deprecated || undefined}>
      <div className="field-label">
        <FieldName name={name} required={schema?.required} />
        <span className="field-type">{flags.filter(Boolean).join(' · ')}</span>
      </div>
      <div className="field-body">
        <ValueEditor
          slot={slot}
          schema={schema ?? { type }}
          label={name}
          required={schema?.required}
          computed={schema?.computed}
          secrecy={
            schema?.writeOnly ? 'write-only' : (secrecy ?? (schema?.sensitive ? 'sensitive' : undefined))
          }
        />
        <FieldNotes name={name} path={slot.path} about={schema} />
      </div>
    </div>
  );
}
