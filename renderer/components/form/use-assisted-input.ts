import {
  type ChangeEvent,
  type KeyboardEvent,
  type ReactNode,
  type RefObject,
  useLayoutEffect,
  useRef,
} from 'react';
import { schemaNames } from '../../../electron/common/forms/field-paths.ts';
import { referencePlace, sourceWithReference } from '../../../electron/common/forms/reference-place.ts';
import type { ValueSchema } from '../../../electron/common/forms/shapes.ts';
import type { Slot } from '../../../electron/common/forms/slots.ts';
import type { BoxKind } from '../../../electron/common/forms/typing.ts';
import { useForm, useObservation } from './form-context.ts';
import { choiceOffer, referenceOffer } from './offers.ts';
import { useSuggestions } from './suggestions.tsx';
import type { Typing } from './use-typing.ts';

export type Input = HTMLInputElement & HTMLTextAreaElement;

interface Box {
  readonly slot: Slot;
  readonly schema: ValueSchema;
  readonly kind: BoxKind;
  readonly typing: Typing;
  /** Nothing that is typed is sent to be completed. */
  readonly isHidden: boolean;
  /** A new line is indented. */
  readonly isCode: boolean;
  /** Switches the box to an expression. */
  readonly onExpression: () => void;
}

interface AssistedInput {
  readonly input: RefObject<Input | null>;
  readonly props: object;
  readonly popup: ReactNode;
  readonly choices: readonly string[] | undefined;
  /** Opens the list of whatever could stand at the cursor. */
  readonly suggest: () => void;
}

/** A line break, indented as the line before it, and further after an opening bracket. */
function newLineAfter(before: string): string {
  const line = before.slice(before.lastIndexOf('\n') + 1);
  return `\n${/^[ \t]*/.exec(line)?.[0] ?? ''}${/[[({]\s*$/.test(line) ? '  ' : ''}`;
}

/** The keys and suggestions of a value's text box. */
export function useAssistedInput(box: Box): AssistedInput {
  const { slot, schema, kind, typing } = box;
  const form = useForm();
  const input = useRef<Input>(null);
  const suggestions = useSuggestions();
  const allowed = useObservation(slot.path)?.allowed;
  const choices = kind === 'expression' ? schema.choices : allowed;
  // A suggestion is taken some keystrokes after it was made, and has to edit the file as it is then.
  const current = useRef({ form, slot, typing });
  useLayoutEffect(() => {
    current.current = { form, slot, typing };
  });

  const replace = (start: number, end: number, text: string): void => {
    const element = input.current;
    if (!element) return;
    element.value = element.value.slice(0, start) + text + element.value.slice(end);
    element.setSelectionRange(start + text.length, start + text.length);
    current.current.typing.type(element.value);
  };
  const insert = (text: string): void =>
    replace(input.current?.selectionStart ?? 0, input.current?.selectionEnd ?? 0, text);

  const placeNow = (): ReturnType<typeof referencePlace> => {
    const { value = '', selectionStart: start, selectionEnd: end } = input.current ?? {};
    return referencePlace(value, kind, { start: start ?? 0, end: end ?? 0 });
  };

  const takeReference = (reference: string, fits: boolean): void => {
    const place = placeNow();
    if (!place) return;
    if (kind === 'expression') {
      replace(place.start, place.end, fits ? reference : `${reference}.`);
      if (!fits) offer(true);
      return;
    }
    const now = current.current;
    const source = sourceWithReference(input.current?.value ?? '', place, reference);
    if (!now.form.change(() => now.slot.set(source))) return;
    form.keeper.dropUnder(now.slot.path);
    if (kind === 'number') form.focusField(now.slot.path);
  };

  const offer = (isAsked: boolean): void => {
    const typed = input.current?.value ?? '';
    const place = box.isHidden || schema.choices ? undefined : placeNow();
    if (
      form.workspace &&
      place &&
      (isAsked || place.prefix !== '' || place.role !== 'operand') &&
      (kind === 'expression' || !isAsked)
    ) {
      suggestions.show(
        referenceOffer({
          complete: form.workspace.complete,
          path: slot.path,
          type: schema.type,
          place,
          isAsked,
          isPlain: kind !== 'expression',
          take: ({ text, fits }) => takeReference(text, fits),
        }),
      );
    } else {
      const heading = kind === 'expression' ? 'Choices' : 'Allowed values · observed';
      const take = (choice: string): void => replace(0, Infinity, choice);
      suggestions.show(choices && choiceOffer({ heading, choices, typed, isAsked, take }));
    }
  };

  const handleKey = (event: KeyboardEvent<Input>): void => {
    suggestions.handleKey(event);
    if (event.defaultPrevented || event.altKey || event.nativeEvent.isComposing) return;
    const { value, selectionStart } = event.currentTarget;
    if (event.key === ' ' && event.ctrlKey) {
      if (kind === 'expression' || choices) offer(true);
      else box.onExpression();
    } else if (event.key === 'ArrowDown' && choices?.length && !value.includes('\n')) offer(true);
    else if (event.key === 'Enter' && box.isCode && !event.ctrlKey && !event.metaKey) {
      suggestions.close();
      insert(newLineAfter(value.slice(0, selectionStart)));
    } else return;
    event.preventDefault();
  };

  return {
    input,
    choices,
    popup: suggestions.popup,
    suggest: () => {
      input.current?.focus();
      offer(true);
    },
    props: {
      ...suggestions.aria,
      'aria-autocomplete': kind === 'expression' || choices ? 'list' : undefined,
      value: typing.value,
      spellCheck: false,
      onKeyDown: handleKey,
      onChange: ({ target }: ChangeEvent<Input>) => {
        typing.type(target.value);
        offer(false);
      },
      onClick: () => (typing.value === '' && !suggestions.isOpen ? offer(false) : suggestions.close()),
      onFocus: () => {
        if (kind !== 'expression' && !box.isHidden) form.workspace?.probe(schemaNames(slot.path));
      },
      onBlur: () => {
        typing.finish();
        suggestions.close();
      },
    },
  };
}
