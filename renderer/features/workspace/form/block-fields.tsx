import { ChevronRight, Plus, Repeat, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button as AriaButton } from 'react-aria-components';
import { childBlocks, dynamicBlocks, nestingOf } from '../../../../electron/common/forms/field-paths.ts';
import { dynamicBlockSchema } from '../../../../electron/common/forms/language-schemas.ts';
import { attributeNamed, freeName } from '../../../../electron/common/forms/outline.ts';
import { isSecret } from '../../../../electron/common/forms/secrets.ts';
import { describeBlocks, isArgument } from '../../../../electron/common/forms/shapes.ts';
import { attributeSlot, type Slot, sourceAt } from '../../../../electron/common/forms/slots.ts';
import { holdsOne } from '../../../../electron/common/schema/block-values.ts';
import type { BlockSchema, Nested } from '../../../../electron/common/schema/schema.ts';
import type { Block } from '../../../../electron/common/syntax/ast.ts';
import { appendBlock, removeBlock, type TextEdit } from '../../../../electron/common/syntax/edit.ts';
import { blockName, literalString } from '../../../../electron/common/syntax/literal.ts';
import { quoteString } from '../../../../electron/common/syntax/print.ts';
import { spanOf } from '../../../../electron/common/syntax/container.ts';
import { hasErrors } from '../../../../electron/common/values/diagnostics.ts';
import { attributeStep, type Path, pathStartsWith } from '../../../../electron/common/values/path.ts';
import { Button, IconButton } from '../../../components/buttons.tsx';
import { Description } from '../../../components/description.tsx';
import { dropElementDrafts } from '../../../stores/drafts.ts';
import { useNavigation } from '../../../stores/navigation.ts';
import { type Field, FieldList } from './field-list.tsx';
import { useFocusTarget, useForm } from './form-context.ts';
import { Messages, useMessages } from './messages.tsx';
import { OtherContent } from './other-content.tsx';
import { KeyBox } from './text-boxes.tsx';
import { AttributeField, RequiredMark } from './value-editor.tsx';

interface BodyProps {
  readonly text: string;
  readonly block: Block;
  readonly schema: BlockSchema;
  readonly path: Path;
}

/** A few of a block's values, to tell it from its siblings while it is closed. */
function summaryOf({ text, block, schema }: BodyProps): string {
  const values = block.body.attributes
    .filter(({ name }) => {
      const attribute = schema.attributes.get(name);
      return attribute && !attribute.nested && !isSecret(attribute);
    })
    .map(
      ({ expression }) =>
        literalString(expression) ?? sourceAt(text, expression.range).replace(/^\[\s*"([^"]*)"\s*\]$/, '$1'),
    );
  const parts = [
    ...(block.type === 'dynamic' ? ['dynamic'] : block.labels.map(({ value }) => value)),
    ...values,
    ...block.body.blocks.map(({ type }) => type),
  ];
  return parts.filter(Boolean).slice(0, 5).join(' · ') || (block.body.attributes.length > 0 ? '…' : 'empty');
}

interface CardProps extends BodyProps {
  readonly title: string;
  readonly isOpen: boolean;
  readonly onToggle: () => void;
  readonly onRemove: () => void;
  readonly takenLabels: readonly string[];
}

function BlockCard({ title, isOpen, onToggle, onRemove, takenLabels, ...body }: CardProps): ReactNode {
  const { block, schema, path } = body;
  const isAskedFor = useNavigation(({ focus }) => focus !== undefined && pathStartsWith(focus, path));
  const [wasAskedFor, setAskedFor] = useState(false);
  if (isAskedFor && !wasAskedFor) setAskedFor(true);
  const shows = isOpen || wasAskedFor;
  const names = [
    ...schema.attributes.keys(),
    ...schema.blocks.keys(),
    ...block.body.attributes.map(({ name }) => name),
  ];
  const messages = useMessages(path, shows ? names.map((name) => [...path, attributeStep(name)]) : []);
  const [label] = block.type === 'dynamic' ? [] : block.labels;
  const toggle = (): void => {
    setAskedFor(false);
    if (shows === isOpen) onToggle();
  };
  return (
    <div className="card block-card" role="group" aria-label={title}>
      <div className="card-head">
        <AriaButton
          className="block-summary"
          aria-label={`Fields of ${title}`}
          aria-expanded={shows}
          onPress={toggle}
        >
          <ChevronRight className="chevron" />
          <span className="ellipsis">{summaryOf(body)}</span>
        </AriaButton>
        {!shows && hasErrors(messages) && <span className="error-mark" title="Has errors" />}
        <IconButton icon={Trash2} label={`Remove ${title}`} onPress={onRemove} />
      </div>
      {shows && (
        <div className="card-body fields">
          {label && (
            <KeyBox
              label={`${title} label`}
              path={path}
              value={label.value}
              taken={takenLabels}
              rename={(name): TextEdit[] => [{ ...spanOf(label.range), text: quoteString(name) }]}
            />
          )}
          <Messages messages={messages} />
          <BlockFields {...body} />
        </div>
      )}
    </div>
  );
}

/** Deep or numerous blocks start closed, so that a form costs only what is seen of it. */
const startsOpen = (path: Path, siblings: number): boolean => path.length < 4 && siblings <= 2;

interface ListProps extends Omit<BodyProps, 'schema'> {
  readonly name: string;
  readonly nested: Nested;
  readonly description: string;
  readonly required: boolean;
  /** For an attribute that may be written as blocks. */
  readonly asAttribute?: Slot;
}

function NestedBlocks({
  text,
  block: parent,
  path: parentPath,
  name,
  nested,
  description,
  required,
  asAttribute,
}: ListProps): ReactNode {
  const form = useForm();
  const path = [...parentPath, attributeStep(name)];
  const children = [
    ...childBlocks(parent, name, nested).map((child) => ({ ...child, schema: nested.block })),
    ...dynamicBlocks(parent, name).map((child) => ({ ...child, schema: dynamicBlockSchema(nested) })),
  ].map((child) => ({ ...child, path: [...parentPath, ...child.path] }));
  const [open, setOpen] = useState(() => children.map(() => startsOpen(parentPath, children.length)));
  const messages = useMessages(
    path,
    children.map((child) => child.path),
  );
  const target = useFocusTarget(path);
  const isDynamicContent = parent.type === 'dynamic';
  const limit = holdsOne(nested) ? 1 : nested.maxItems || Infinity;
  const labels = children.flatMap(({ block }) => block.labels.map(({ value }) => value));
  const openAt = (position: number): void =>
    setOpen(children.map((_, index) => open[index] ?? false).toSpliced(position, 0, true));
  const add = (): void => {
    const label = nested.nesting === 'map' ? [freeName('key', (key) => labels.includes(key))] : [];
    form.change(() => appendBlock(text, parent, name, label));
    openAt(children.filter(({ block }) => block.type === name).length);
  };
  const addDynamic = (): void => {
    form.change(() => appendBlock(text, parent, 'dynamic', [name], 'content {\n}'));
    openAt(children.length);
  };
  return (
    <div className="nested-blocks" ref={target}>
      <div className="row">
        <span className="field-name">
          {name}
          {required && <RequiredMark />}
        </span>
        <span className="muted grow">
          {[describeBlocks(nested), limit > 1 && children.length, nested.block.deprecated && 'deprecated']
            .filter(Boolean)
            .join(' · ')}
        </span>
        {children.length < limit && (
          <Button variant="link" icon={Plus} aria-label={`Add ${name} block`} onPress={add}>
            Add block
          </Button>
        )}
        {form.allowsDynamic && !isDynamicContent && children.length < limit && (
          <IconButton
            icon={Repeat}
            label={`Generate ${name} blocks from a collection`}
            onPress={addDynamic}
          />
        )}
        {asAttribute && children.length === 0 && (
          <Button
            variant="link"
            aria-label={`Write ${name} as a value`}
            onPress={() => form.change(() => asAttribute.set('[]'))}
          >
            Set to []
          </Button>
        )}
      </div>
      <Messages messages={messages} />
      <Description text={description} brief />
      {children.map((child, index) => (
        <BlockCard
          key={index}
          {...child}
          text={text}
          title={limit > 1 ? `${name} block ${index + 1}` : `${name} block`}
          takenLabels={labels}
          isOpen={open[index] ?? false}
          onToggle={() => setOpen(children.map((_, other) => (open[other] ?? false) !== (other === index)))}
          onRemove={() => {
            form.change(() => removeBlock(text, child.block));
            dropElementDrafts(form.block, child.path);
            setOpen(open.toSpliced(index, 1));
          }}
        />
      ))}
    </div>
  );
}

export function BlockFields({ text, block, schema, path }: BodyProps): ReactNode {
  const { elsewhere } = useForm();
  const shownElsewhere = path.length === 0 ? [...elsewhere] : [];
  const { attributes, blocks } = block.body;
  const argumentNames = [...schema.attributes]
    .filter(([, attribute]) => isArgument(attribute))
    .map(([name]) => name);
  const fields = [...argumentNames, ...schema.blocks.keys()].map((name): Field => {
    const attribute = schema.attributes.get(name);
    const nested = nestingOf(block, schema, name);
    const slot = attributeSlot(text, block, path, name);
    const required = attribute?.required ?? (nested?.minItems ?? 0) > 0;
    const description = attribute?.description ?? nested?.block.description ?? '';
    return {
      name,
      required,
      isBlock: nested !== undefined,
      writtenAt: (attributeNamed(block, name) ?? blocks.find((child) => blockName(child) === name))?.range
        .start.offset,
      draw: () =>
        nested ? (
          <NestedBlocks
            {...{ text, block, path, name, nested, description, required }}
            asAttribute={attribute && slot}
          />
        ) : (
          <AttributeField name={name} schema={attribute} slot={slot} />
        ),
    };
  });
  return (
    <FieldList fields={fields} path={path}>
      <OtherContent
        text={text}
        block={block}
        path={path}
        known={[...argumentNames, ...shownElsewhere]}
        blocks={blocks.filter(
          (child) =>
            !nestingOf(block, schema, blockName(child)) && !shownElsewhere.includes(blockName(child)),
        )}
      />
      {fields.length + attributes.length + blocks.length === 0 && (
        <p className="muted">It has no arguments.</p>
      )}
    </FieldList>
  );
}
