import { createContext, type RefObject, use, useEffect, useRef } from 'react';
import type { TextEdit } from '../../../../electron/common/syntax/edit.ts';
import type { Diagnostic } from '../../../../electron/common/values/diagnostics.ts';
import { type Path, pathsEqual } from '../../../../electron/common/values/path.ts';
import { focusField, useNavigation } from '../../../stores/navigation.ts';

export interface Form {
  /** The top-level block's key. */
  readonly block: string;
  /** The top-level arguments and blocks that another form of the same block shows. */
  readonly elsewhere: ReadonlySet<string>;
  /** Only a provider's blocks can be generated. */
  readonly allowsDynamic: boolean;
  /** Every one has the path of the field that shows it. */
  readonly problems: readonly (Diagnostic & { readonly path: Path })[];
  /** Throws if the edits cannot be made. */
  readonly write: (edits: readonly TextEdit[]) => void;
  /** Tells the user if the edits cannot be made. */
  readonly change: (edits: () => readonly TextEdit[]) => void;
}

export const FormContext = createContext<Form | undefined>(undefined);

export function useForm(): Form {
  const form = use(FormContext);
  if (!form) throw new Error('A field must stand in a form.');
  return form;
}

/** For the element around a field's controls: the first takes the keyboard when this path is asked for. */
export function useFocusTarget(path: Path): RefObject<HTMLDivElement | null> {
  const element = useRef<HTMLDivElement>(null);
  const isWanted = useNavigation(
    ({ focus }) => focus !== undefined && path.length > 0 && pathsEqual(focus, path),
  );
  useEffect(() => {
    if (!isWanted) return;
    const control =
      element.current?.querySelector<HTMLElement>('textarea, input') ??
      element.current?.querySelector('button');
    control?.focus();
    if (control instanceof HTMLInputElement || control instanceof HTMLTextAreaElement) control.select();
    focusField(undefined);
  }, [isWanted]);
  return element;
}
