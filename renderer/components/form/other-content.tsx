import { type ReactNode, useState } from 'react';
import { attributeNamed } from '../../../electron/common/forms/outline.ts';
import { attributeSlot, sourceAt } from '../../../electron/common/forms/slots.ts';
import type { Block } from '../../../electron/common/syntax/ast.ts';
import type { SourceRange } from '../../../electron/common/values/diagnostics.ts';
import type { Path } from '../../../electron/common/values/path.ts';
import { AttributeField } from './value-editor.tsx';

interface Props {
  readonly text: string;
  readonly block: Block;
  readonly path: Path;
  /** The arguments that have fields already. */
  readonly known: readonly string[];
  /** The child blocks that have none. */
  readonly blocks: readonly Block[];
}

function Kept({ text, range }: { text: string; range: SourceRange }): ReactNode {
  return (
    <div className="card card-head">
      <code className="grow">{sourceAt(text, range)}</code>
      <span className="muted">kept as written, line {range.start.line}</span>
    </div>
  );
}

/** What a block holds beyond its schema, such as a local value or a misspelt argument. */
export function OtherContent({ text, block, path, known, blocks }: Props): ReactNode {
  // An alias is part of the block's address, so a field for it would lose its own form at each keystroke.
  const alias = block.type === 'provider' && path.length === 0 ? attributeNamed(block, 'alias') : undefined;
  const written = block.body.attributes.filter((attribute) => attribute !== alias).map(({ name }) => name);
  // An emptied field stays, to be typed in again.
  const [names, setNames] = useState(written);
  if (written.some((name) => !names.includes(name))) setNames([...new Set([...names, ...written])]);
  return (
    <>
      {alias && <Kept text={text} range={alias.range} />}
      {names
        .filter((name) => !known.includes(name))
        .map((name) => (
          <AttributeField
            key={name}
            name={name}
            schema={undefined}
            slot={attributeSlot(text, block, path, name)}
          />
        ))}
      {blocks.map((other, index) => (
        <Kept key={index} text={text} range={other.headerRange} />
      ))}
    </>
  );
}
