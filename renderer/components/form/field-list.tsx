import { type ReactNode, useState } from 'react';
import type { BodySlot } from '../../../electron/common/forms/block-slots.ts';
import { attributeStep, type Path, pathStartsWith } from '../../../electron/common/values/path.ts';
import { useForm } from './form-context.ts';
import { type Offered, NotSet } from './not-set.tsx';
import { Unhurried } from './unhurried.tsx';

export interface Field extends Offered {
  readonly required: boolean;
  /** Its offset in the file, if it is set. */
  readonly writtenAt: number | undefined;
  readonly isBlock?: boolean;
  readonly draw: () => ReactNode;
}

const SHOWN_AT_ONCE = 12;
/** In a nested block that is filled in already. */
const SHOWN_BESIDE_VALUES = 5;

const isSet = ({ writtenAt }: Field): boolean => writtenAt !== undefined;
const isDue = (field: Field): boolean => field.required || isSet(field);
/** The legacy SDK makes every `id` optional, though hardly any may be set. */
const isSeldomWanted = ({ name, about }: Field): boolean => about.deprecated || name === 'id';
const rankOf = (field: Field): number =>
  isDue(field) ? Number(field.isBlock === true) : isSeldomWanted(field) ? 4 : field.isBlock ? 3 : 2;

/** What is required or set comes first, in the file's order, and blocks follow attributes. */
const byRank = (a: Field, b: Field): number =>
  rankOf(a) - rankOf(b) || (a.writtenAt ?? 0) - (b.writtenAt ?? 0) || (a.name < b.name ? -1 : 1);

interface Props {
  readonly fields: readonly Field[];
  readonly path: Path;
  /** The block that they belong to, if they are a block's. */
  readonly body?: BodySlot;
  readonly children?: ReactNode;
}

/** A few fields all at once. Of many, those that are required or set, with the rest one search away. */
export function FieldList({ fields, path, body, children }: Props): ReactNode {
  const { problems, drafts, focus } = useForm();
  const [showsAll] = useState(
    () => fields.length <= (path.length > 0 && fields.some(isSet) ? SHOWN_BESIDE_VALUES : SHOWN_AT_ONCE),
  );
  const flagged = [...problems, ...drafts].map((flag) => flag.path).concat(focus ? [focus] : []);
  const isFlagged = ({ name }: Field): boolean =>
    flagged.some((other) => pathStartsWith(other, [...path, attributeStep(name)]));
  const sorted = fields.toSorted(byRank);
  const isFew = showsAll && fields.length <= SHOWN_AT_ONCE;
  const due = sorted.filter((field) => isFew || isDue(field) || isFlagged(field)).map(({ name }) => name);
  // Once shown, a field keeps its place: emptying it must not pull it from under the cursor.
  const [known, setShown] = useState<ReadonlySet<string>>(() => new Set(due));
  const shown = due.every((name) => known.has(name)) ? known : new Set([...known, ...due]);
  if (shown !== known) setShown(shown);
  const byName = new Map(fields.map((field) => [field.name, field]));
  return (
    <div className="fields">
      {[...shown].map((name) => (
        <Unhurried key={name} path={[...path, attributeStep(name)]}>
          {byName.get(name)?.draw()}
        </Unhurried>
      ))}
      {children}
      <NotSet
        fields={sorted.filter(({ name }) => !shown.has(name))}
        shown={shown}
        path={path}
        body={body}
        isMany={fields.length > SHOWN_AT_ONCE}
      />
    </div>
  );
}
