import '../fields.css';
import './form.css';
import './text-box.css';
import { type ReactNode, useEffect, useRef } from 'react';
import type { BodySlot } from '../../../electron/common/forms/block-slots.ts';
import { clearFailure, showFailure } from '../../stores/failure.ts';
import { DiagnosticList } from '../diagnostics.tsx';
import { BlockFields } from './block-fields.tsx';
import { focusNearest } from './field-focus.ts';
import { type Form, FormContext } from './form-context.ts';

interface Props extends Omit<BodySlot, 'path'> {
  readonly form: Omit<Form, 'change'>;
  readonly isDisabled?: boolean;
  /** The field that `form.focus` names has taken the keyboard. */
  readonly onFocused: () => void;
}

/** The generated form over a block's body, wherever its text is kept. */
export function BodyForm({ form, isDisabled, onFocused, ...body }: Props): ReactNode {
  const element = useRef<HTMLFieldSetElement>(null);
  useEffect(() => {
    if (!form.focus || !element.current) return;
    focusNearest(element.current, form.focus);
    onFocused();
  });
  const change: Form['change'] = (edits) => {
    clearFailure();
    try {
      form.write(edits());
      return true;
    } catch (error) {
      showFailure(error);
      return false;
    }
  };
  return (
    <FormContext value={{ ...form, change }}>
      <DiagnosticList diagnostics={form.problems.filter(({ path }) => path.length === 0)} />
      <fieldset className="form" ref={element} disabled={isDisabled}>
        <BlockFields {...body} path={[]} />
      </fieldset>
    </FormContext>
  );
}
