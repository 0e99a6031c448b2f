import type { ReactNode } from 'react';
import type { TextEdit } from '../../../electron/common/syntax/edit.ts';
import { fail } from '../../../electron/common/values/diagnostics.ts';
import { keyStep, type Path, stepSelector } from '../../../electron/common/values/path.ts';
import { isAt } from '../../stores/drafts.ts';
import { useForm } from './form-context.ts';
import { useTyping } from './use-typing.ts';

interface Props {
  readonly label: string;
  /** Ends in the key. */
  readonly path: Path;
  readonly value: string;
  readonly taken: readonly string[];
  readonly rename: (key: string) => TextEdit[];
}

export function KeyBox({ label, path, value, taken, rename }: Props): ReactNode {
  const { keeper } = useForm();
  const typing = useTyping({
    path,
    box: 'key',
    inFile: value,
    editsFor: (key) => {
      if (key !== value && taken.some((other) => other !== value && other.normalize() === key.normalize()))
        fail('Another entry has this key');
      const edits = rename(key);
      keeper.drop((draft) => isAt(draft, { block: keeper.block, path, box: 'key' }));
      keeper.move(path.slice(0, -1), (step) => (stepSelector(step) === value ? keyStep(key) : step));
      return edits;
    },
  });
  return (
    <div className="control key">
      <input
        aria-label={label}
        aria-invalid={typing.draft !== undefined}
        placeholder="key"
        spellCheck={false}
        value={typing.value}
        onChange={({ target }) => typing.type(target.value)}
        onBlur={typing.finish}
      />
    </div>
  );
}
