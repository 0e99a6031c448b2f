import './unhurried.css';
import { type ReactNode, useMemo, useState } from 'react';
import { type Path, pathStartsWith } from '../../../electron/common/values/path.ts';
import { takesText } from '../../stores/documents.ts';
import { PAUSE_MS, useAfterTyping } from './use-after-typing.ts';
import { FormContext, useForm } from './form-context.ts';

/**
 * Redraws a field only once typing elsewhere pauses. A field that lags would edit old text, so one that is touched
 * catches up before it can act, and keeps up until the keyboard leaves it.
 */
export function Unhurried({ path, children }: { path: Path; children: ReactNode }): ReactNode {
  const form = useForm();
  const [isTouched, setTouched] = useState(false);
  if (!isTouched && form.focus && pathStartsWith(form.focus, path)) setTouched(true);
  const current = useMemo(() => <FormContext value={form}>{children}</FormContext>, [form, children]);
  const shown = useAfterTyping(current, isTouched ? 0 : PAUSE_MS);
  const touch = (): void => setTouched(true);
  return (
    <div
      className="unhurried"
      onFocusCapture={touch}
      onPointerDownCapture={touch}
      onBlurCapture={({ relatedTarget }) => takesText(relatedTarget) && setTouched(false)}
    >
      {shown}
    </div>
  );
}
