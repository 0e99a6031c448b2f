import { startTransition, useEffect, useState } from 'react';
import { takesText } from '../../stores/documents.ts';

export const PAUSE_MS = 180;
/** Long enough for a keystroke to be painted first. */
export const FRAMES_MS = 40;

/** Follows a value without holding up keystrokes: while they come, it waits for a pause. With none, it keeps up. */
export function useAfterTyping<Value>(value: Value, pause: number): Value {
  const isPrompt = pause === 0;
  const [settled, setSettled] = useState(value);
  if (isPrompt && settled !== value) setSettled(value);
  useEffect(() => {
    if (isPrompt) return undefined;
    const delay = takesText(document.activeElement) ? pause : 0;
    const timer = setTimeout(() => startTransition(() => setSettled(value)), delay);
    return () => clearTimeout(timer);
  }, [value, isPrompt, pause]);
  return isPrompt ? value : settled;
}
