import { type ReactNode, useId } from 'react';
import type { Slot } from '../../../electron/common/forms/slots.ts';
import { useForm } from './form-context.ts';

/** True, false or neither. */
export function BoolControl({ slot, label }: { slot: Slot; label: string }): ReactNode {
  const { change } = useForm();
  const name = useId();
  const { expression, set, unset } = slot;
  const absence = expression?.kind === 'null' || !unset ? 'null' : 'not set';
  const taken = expression?.kind === 'bool' ? String(expression.value) : absence;
  return (
    <div className="segments" role="radiogroup" aria-label={label}>
      {[absence, 'true', 'false'].map((choice, index) => (
        <label key={index} className="segment" data-selected={choice === taken || undefined}>
          <input
            type="radio"
            name={name}
            checked={choice === taken}
            onChange={() => change(() => (index === 0 && unset ? unset() : set(choice)))}
          />
          {choice}
        </label>
      ))}
    </div>
  );
}
