import { type ReactNode, useRef } from 'react';
import { blockRow, type BlockSlot, type BodySlot } from '../../../electron/common/forms/block-slots.ts';
import { nestingOf } from '../../../electron/common/forms/field-paths.ts';
import { describeBlocks, describeLimits, isArgument } from '../../../electron/common/forms/shapes.ts';
import { attributeSlot } from '../../../electron/common/forms/slots.ts';
import { blockSummary } from '../../../electron/common/forms/summaries.ts';
import type { Nested } from '../../../electron/common/schema/schema.ts';
import { blockName } from '../../../electron/common/syntax/literal.ts';
import { attributeStep } from '../../../electron/common/values/path.ts';
import { pathMark } from './field-focus.ts';
import { type Field, FieldList } from './field-list.tsx';
import { FieldName, FieldNotes } from './field-notes.tsx';
import { FoldCard } from './fold-card.tsx';
import { useForm } from './form-context.ts';
import { KeyBox } from './key-box.tsx';
import { Messages, useMessages } from './messages.tsx';
import { OtherContent } from './other-content.tsx';
import { AddLink, type Option, OptionsMenu } from './tools.tsx';
import { useRows } from './use-rows.ts';
import { AttributeField } from './value-editor.tsx';

function CardBody({ slot, title, labels }: { slot: BlockSlot; title: string; labels: string[] }): ReactNode {
  const { block, schema, path, label } = slot;
  const names = [
    ...schema.attributes.keys(),
    ...schema.blocks.keys(),
    ...block.body.attributes.map(({ name }) => name),
  ];
  const messages = useMessages(
    path,
    names.map((name) => [...path, attributeStep(name)]),
  );
  return (
    <>
      {label && (
        <div className="field">
          <span className="muted">Label</span>
          <KeyBox {...label} label={`${title} label`} path={path} taken={labels} />
        </div>
      )}
      <Messages messages={messages} />
      <BlockFields text={slot.text} block={block} schema={schema} path={path} />
    </>
  );
}

interface ListProps {
  readonly body: BodySlot;
  readonly name: string;
  readonly nested: Nested;
  readonly required: boolean;
}

function NestedBlocks({ body, name, nested, required }: ListProps): ReactNode {
  const form = useForm();
  const around = useRef<HTMLDivElement>(null);
  const { path, limit, isFull, ...blocks } = blockRow(body, name, nested);
  const written = useRows(blocks.written, around);
  const generators = useRows(blocks.generators, around);
  const rows = [...written.rows, ...generators.rows];
  const messages = useMessages(
    path,
    rows.map(([slot]) => slot.path),
  );
  const labels = blocks.written.flatMap(({ label }) => label?.value ?? []);
  // An attribute that may be written as blocks.
  const attribute = body.schema.attributes.get(name);
  const about = attribute ?? nested.block;
  const asValue = (label: string, source: string): Option => ({
    label,
    run: () => {
      if (form.change(() => attributeSlot(body.text, body.block, body.path, name).set(source)))
        form.focusField(path);
    },
  });
  const mayGenerate = form.workspace?.allowsDynamic && body.block.type !== 'dynamic' && !isFull;
  const mayBeValue = attribute !== undefined && rows.length === 0;
  const flags = [
    describeBlocks(nested),
    limit > 1 && rows.length,
    describeLimits(nested),
    attribute?.sensitive && 'sensitive',
    attribute?.computed && 'computed',
    about.deprecated && 'deprecated',
  ];
  return (
    <div
      className="nested-blocks"
      ref={around}
      data-path={pathMark(path)}
      data-deprecated={about.deprecated || undefined}
    >
      <div className="row">
        <FieldName name={name} required={required} />
        <span className="muted grow ellipsis">{flags.filter(Boolean).join(' · ')}</span>
        {(mayGenerate || mayBeValue) && (
          <OptionsMenu
            label={name}
            groups={() => [
              [
                mayGenerate && {
                  label: 'Generate from a collection',
                  run: () => generators.append(blocks.addGenerator),
                },
              ],
              mayBeValue ? [asValue('Null', 'null'), asValue('Empty list', '[]')] : [],
            ]}
          />
        )}
        {!isFull && (
          <AddLink label={`Add ${name} block`} onPress={() => written.append(blocks.add)}>
            Add block
          </AddLink>
        )}
      </div>
      <Messages messages={messages} />
      <FieldNotes name={name} path={path} about={about} />
      {rows.map(([slot, row], index) => {
        const title = limit > 1 ? `${name} block ${index + 1}` : `${name} block`;
        return (
          <FoldCard
            key={row.id}
            {...{ title, row }}
            summary={blockSummary(slot)}
            path={slot.path}
            siblings={rows.length}
          >
            <CardBody {...{ slot, title, labels }} />
          </FoldCard>
        );
      })}
    </div>
  );
}

export function BlockFields(body: BodySlot): ReactNode {
  const { text, block, schema, path } = body;
  const { elsewhere, lacksSchema, change, focusField } = useForm();
  const shownElsewhere = path.length === 0 ? [...elsewhere] : [];
  const { attributes, blocks } = block.body;
  const offsets = new Map([
    ...blocks.map((child) => [blockName(child), child.range.start.offset] as const).reverse(),
    ...attributes.map(({ name, range }) => [name, range.start.offset] as const),
  ]);
  const described = [...schema.attributes].filter(([, attribute]) => isArgument(attribute));
  const all = [...described, ...[...schema.blocks].map(([name, nested]) => [name, nested.block] as const)];
  const fields = all.map(([name, about]): Field => {
    const attribute = schema.attributes.get(name);
    const nested = nestingOf(block, schema, name);
    const required = attribute?.required ?? (nested?.minItems ?? 0) > 0;
    const field = { name, required, about, writtenAt: offsets.get(name) };
    if (!nested) {
      return {
        ...field,
        draw: () => (
          <AttributeField name={name} schema={attribute} slot={attributeSlot(text, block, path, name)} />
        ),
      };
    }
    return {
      ...field,
      isBlock: true,
      start: () => {
        const { add, nextPath } = blockRow(body, name, nested);
        if (change(add)) focusField(nextPath);
      },
      draw: () => <NestedBlocks {...{ body, name, nested, required }} />,
    };
  });
  return (
    <FieldList fields={fields} path={path} body={body}>
      <OtherContent
        text={text}
        block={block}
        path={path}
        known={[...described.map(([name]) => name), ...shownElsewhere]}
        blocks={blocks.filter(
          (child) =>
            !nestingOf(block, schema, blockName(child)) && !shownElsewhere.includes(blockName(child)),
        )}
      />
      {!lacksSchema && fields.length + attributes.length + blocks.length === 0 && (
        <p className="muted">It has no arguments.</p>
      )}
    </FieldList>
  );
}
