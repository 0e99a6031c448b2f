import { useState } from 'react';
import { spellsOutValue } from '../../../electron/common/forms/secret-variables.ts';
import { type Slot, sourceIn } from '../../../electron/common/forms/slots.ts';
import {
  type BoxKind,
  isBlank,
  sourceFor,
  textIn,
  typedEdits,
} from '../../../electron/common/forms/typing.ts';
import { quoteString } from '../../../electron/common/syntax/print.ts';
import { attempt } from '../../stores/failure.ts';
import { useForm } from './form-context.ts';
import { type Typing, useTyping } from './use-typing.ts';

/** Why a value is hidden, if it is. */
export type Secrecy = 'sensitive' | 'write-only' | undefined;

interface BoxText extends Typing {
  /** Gives the secret in the box a variable, whether it is a draft or in the file. */
  readonly storeSecret: () => void;
  /** Writes it in the file, and what is typed here from now on. */
  readonly keepSecret: () => void;
}

/** Typing into a value's box. A secret on its way to a file is held back until the user says where it goes. */
export function useBoxText(slot: Slot, kind: BoxKind, secrecy: Secrecy): BoxText {
  const { keeper, workspace, change, focusField } = useForm();
  const [keepsInFile, setKeepsInFile] = useState(false);
  const { path } = slot;
  const box = kind === 'expression' ? 'expression' : 'value';
  const inFile = textIn(slot, kind);
  const writeOnly = secrecy === 'write-only';
  const typing = useTyping({
    path,
    box,
    inFile,
    editsFor: (text) => {
      if (!secrecy || !workspace || keepsInFile || text === inFile || isBlank(kind, text))
        return typedEdits(slot, kind, text);
      const source = kind === 'string' ? quoteString(text) : sourceFor(slot, kind, text);
      return spellsOutValue(source) ? { source, writeOnly } : typedEdits(slot, kind, text);
    },
  });
  return {
    ...typing,
    storeSecret: () => {
      const draft = typing.draft ?? {
        block: keeper.block,
        path,
        box,
        text: inFile,
        over: inFile,
        message: 'This secret is not moved yet',
        secret: { source: kind === 'string' ? quoteString(inFile) : sourceIn(slot), writeOnly },
      };
      keeper.keep(draft);
      void attempt(async () => {
        await workspace?.storeSecret(draft);
        focusField(path);
      });
    },
    keepSecret: () => {
      if (!change(() => typedEdits(slot, kind, typing.value))) return;
      setKeepsInFile(true);
      keeper.dropUnder(path);
      focusField(path);
    },
  };
}
