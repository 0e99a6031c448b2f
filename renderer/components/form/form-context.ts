import { createContext, type ReactNode, use } from 'react';
import type { Completion, Observation, Observations } from '../../../electron/common/contract/assistance.ts';
import { schemaNames } from '../../../electron/common/forms/field-paths.ts';
import type { Slot } from '../../../electron/common/forms/slots.ts';
import type { TextEdit } from '../../../electron/common/syntax/edit.ts';
import type { Diagnostic } from '../../../electron/common/values/diagnostics.ts';
import type { Path } from '../../../electron/common/values/path.ts';
import type { Type } from '../../../electron/common/values/type.ts';
import type { Draft, DraftKeeper } from '../../stores/drafts.ts';
import type { Option } from './tools.tsx';

/** What a form can do only for a block in a workspace's file. */
export interface FormWorkspace {
  readonly fileName: string;
  /** The block is a variable's, so its secrets have no other variable to move to. */
  readonly isVariable: boolean;
  /** Its nested blocks can be generated. */
  readonly allowsDynamic: boolean;
  readonly observations: Observations;
  /** Looks for the allowed values of the argument that these names lead to. */
  readonly probe: (names: readonly string[]) => void;
  readonly complete: (place: {
    argument?: string;
    prefix: string;
    type?: Type;
  }) => Promise<readonly Completion[]>;
  readonly drawValue: (source: string) => ReactNode;
  readonly jumpFrom: (slot: Slot) => Option;
  readonly storeSecret: (draft: Draft) => Promise<void>;
}

export interface Form {
  /** The top-level arguments and blocks that another form of the same block shows. */
  readonly elsewhere: ReadonlySet<string>;
  /** Nothing is known of the block but what is written. */
  readonly lacksSchema?: boolean;
  /** Every one has the path of the field that shows it. */
  readonly problems: readonly (Diagnostic & { readonly path: Path })[];
  readonly drafts: readonly Draft[];
  readonly keeper: DraftKeeper;
  /** The field that is about to take the keyboard. Whatever hides it has to open. */
  readonly focus: Path | undefined;
  readonly focusField: (path: Path | undefined) => void;
  /** Throws if the edits cannot be made. */
  readonly write: (edits: readonly TextEdit[]) => void;
  /** Tells the user, and gives false, if the edits cannot be made. */
  readonly change: (edits: () => readonly TextEdit[]) => boolean;
  readonly workspace?: FormWorkspace;
}

export const FormContext = createContext<Form | undefined>(undefined);

export function useForm(): Form {
  const form = use(FormContext);
  if (!form) throw new Error('A field must stand in a form.');
  return form;
}

export function useObservation(path: Path): Observation | undefined {
  const observations = useForm().workspace?.observations;
  return observations?.size ? observations.get(schemaNames(path).join('.')) : undefined;
}
