import type { ReactNode } from 'react';
import type { Slot } from '../../../../electron/common/forms/slots.ts';
import { Segments } from '../../../components/segments.tsx';
import { useForm } from './form-context.ts';

/** True, false or neither. */
export function BoolControl({ slot, label }: { slot: Slot; label: string }): ReactNode {
  const { change } = useForm();
  const { expression, set, unset } = slot;
  const choices = [
    ['absent', expression?.kind === 'null' || !unset ? 'null' : 'not set'],
    ['true', 'true'],
    ['false', 'false'],
  ] as const;
  return (
    <Segments
      label={label}
      choices={choices}
      value={expression?.kind !== 'bool' ? 'absent' : expression.value ? 'true' : 'false'}
      onChange={(choice) => change(() => (choice !== 'absent' ? set(choice) : unset ? unset() : set('null')))}
    />
  );
}
