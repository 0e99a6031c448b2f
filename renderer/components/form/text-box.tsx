import { ChevronDown, Eye, EyeOff } from 'lucide-react';
import { type ClipboardEvent, type KeyboardEvent, type ReactNode, useEffect, useState } from 'react';
import {
  asJsonencode,
  indentedJson,
  jsonFault,
  looksLikeJson,
} from '../../../electron/common/forms/json-text.ts';
import { spellsOutValue } from '../../../electron/common/forms/secret-variables.ts';
import { couldHoldSecret } from '../../../electron/common/forms/secrets.ts';
import type { ValueSchema } from '../../../electron/common/forms/shapes.ts';
import { type Slot, sourceIn } from '../../../electron/common/forms/slots.ts';
import type { BoxKind } from '../../../electron/common/forms/typing.ts';
import { Button } from '../buttons.tsx';
import { useForm } from './form-context.ts';
import { Highlighted, LONGEST_HIGHLIGHTED } from './highlighted.tsx';
import { SecretOffer } from './secret-offer.tsx';
import { Tool } from './tools.tsx';
import { useAssistedInput } from './use-assisted-input.ts';
import { type Secrecy, useBoxText } from './use-box-text.ts';

interface Props {
  readonly slot: Slot;
  readonly schema: ValueSchema;
  readonly kind: BoxKind;
  readonly secrecy: Secrecy;
  readonly placeholder: string;
  readonly aria: {
    'aria-label': string;
    'aria-invalid': boolean;
    'aria-required'?: boolean;
    'aria-describedby'?: string;
  };
  /** The box is to take the keyboard and offer references, and then to call this. */
  readonly onInvited: (() => void) | undefined;
  readonly onExpression: () => void;
  readonly onType: () => void;
  /** The buttons at the box's end. */
  readonly children: ReactNode;
}

function JsonNote({
  slot,
  text,
  type,
}: {
  slot: Slot;
  text: string;
  type: (text: string) => void;
}): ReactNode {
  const { change } = useForm();
  const fault = jsonFault(text);
  if (fault) return <p className="field-note">Not valid JSON: {fault}</p>;
  return (
    <div className="field-note row">
      JSON
      {indentedJson(text) !== text && (
        <Button variant="link" onPress={() => type(indentedJson(text))}>
          Indent
        </Button>
      )}
      <Button variant="link" onPress={() => change(() => slot.set(asJsonencode(text)))}>
        Write with jsonencode
      </Button>
    </div>
  );
}

/** The box for a string, a number or any expression. */
export function TextBox(props: Props): ReactNode {
  const { slot, schema, kind, secrecy, aria, placeholder, onInvited } = props;
  const { workspace, focusField } = useForm();
  const [isRevealed, setRevealed] = useState(false);
  const text = useBoxText(slot, kind, secrecy);
  const { value, draft } = text;
  const isExpression = kind === 'expression';
  const label = aria['aria-label'];

  // While an expression is being typed, only what it spells out is hidden.
  const hides =
    secrecy !== undefined &&
    (!isExpression || (draft ? /["<]/.test(value) : !!slot.expression && couldHoldSecret(slot.expression)));
  const isMasked = hides && !isRevealed;
  const isJson = kind === 'string' && !isMasked && looksLikeJson(value);
  const isColoured =
    (isExpression || isJson) && !isMasked && value !== '' && value.length <= LONGEST_HIGHLIGHTED;
  const { input, suggest, ...assisted } = useAssistedInput({
    slot,
    schema,
    kind,
    typing: text,
    isHidden: hides,
    isCode: isExpression || isJson,
    onExpression: props.onExpression,
  });
  useEffect(() => {
    if (!onInvited) return;
    onInvited();
    input.current?.select();
    if (isExpression) suggest();
  });

  // A password box would drop the line breaks of a pasted key.
  const keepLines = (event: ClipboardEvent<HTMLInputElement>): void => {
    const pasted = event.clipboardData.getData('text').replaceAll('\r\n', '\n');
    if (kind !== 'string' || !pasted.includes('\n')) return;
    event.preventDefault();
    const { selectionStart, selectionEnd } = event.currentTarget;
    text.type(value.slice(0, selectionStart ?? 0) + pasted + value.slice(selectionEnd ?? 0));
    focusField(slot.path);
  };
  const storeOnEnter = ({ key, target, defaultPrevented }: KeyboardEvent): void => {
    if (key === 'Enter' && draft?.secret && target instanceof HTMLInputElement && !defaultPrevented)
      text.storeSecret();
  };

  const shared = { ...aria, ...assisted.props, ref: input, placeholder, onInput: props.onType };
  const isOneLine = kind === 'number' || (kind === 'string' && isMasked && !value.includes('\n'));
  const isInFile = hides && !draft && workspace?.isVariable === false && spellsOutValue(sourceIn(slot));
  return (
    <>
      <div className="control">
        <div className={isColoured ? 'text-box coloured' : 'text-box'} tabIndex={-1} onKeyDown={storeOnEnter}>
          {isColoured && (
            <div className="under-text">
              <Highlighted text={value} isJson={isJson} />
              {isExpression && !draft && !schema.isStatic && !hides && workspace?.drawValue(sourceIn(slot))}
            </div>
          )}
          {isOneLine ? (
            <input {...shared} type={isMasked ? 'password' : 'text'} onPaste={keepLines} />
          ) : (
            <textarea {...shared} rows={1} className={isMasked ? 'masked' : undefined} />
          )}
        </div>
        <span className="tools">
          {!!assisted.choices?.length && (
            <Tool isShortcut icon={ChevronDown} label={`Choices for ${label}`} onPress={suggest} />
          )}
          {hides && (
            <Tool
              icon={isRevealed ? EyeOff : Eye}
              label={`Show ${label}`}
              isPressed={isRevealed}
              onPress={() => setRevealed(!isRevealed)}
            />
          )}
          {props.children}
        </span>
        {assisted.popup}
      </div>
      {workspace && draft?.secret && (
        <SecretOffer
          fileName={workspace.fileName}
          label={label}
          onStore={text.storeSecret}
          onKeep={text.keepSecret}
        />
      )}
      {isInFile && (
        <div className="field-note row">
          It is written in {workspace.fileName}.
          <Button variant="link" onPress={text.storeSecret}>
            Move it to a variable
          </Button>
        </div>
      )}
      {isJson && !draft && <JsonNote slot={slot} text={value} type={text.type} />}
    </>
  );
}
