import { Fragment, type ReactNode, useState } from 'react';
import { attributeStep, type Path, pathStartsWith } from '../../../../electron/common/values/path.ts';
import { Button } from '../../../components/buttons.tsx';
import { matches, SearchBox } from '../../../components/search-box.tsx';
import { useDrafts } from '../../../stores/drafts.ts';
import { focusField } from '../../../stores/navigation.ts';
import { useForm } from './form-context.ts';

export interface Field {
  readonly name: string;
  readonly required: boolean;
  /** Its offset in the file, if it is set. */
  readonly writtenAt: number | undefined;
  readonly isBlock?: boolean;
  readonly draw: () => ReactNode;
}

const SHOWN_AT_ONCE = 12;
const OFFERED = 24;

const isDue = ({ required, writtenAt }: Field): boolean => required || writtenAt !== undefined;
const rankOf = (field: Field): number => (isDue(field) ? 0 : 2) + (field.isBlock ? 1 : 0);

/** What is required or set comes first, in the file's order, and blocks follow attributes. */
const byRank = (a: Field, b: Field): number =>
  rankOf(a) - rankOf(b) || (a.writtenAt ?? 0) - (b.writtenAt ?? 0) || a.name.localeCompare(b.name);

function NotSet({ fields, onPick }: { fields: readonly Field[]; onPick: (name: string) => void }): ReactNode {
  const [query, setQuery] = useState('');
  const [showsAll, setShowsAll] = useState(false);
  const found = fields.filter(({ name }) => matches(name, query));
  const offered = showsAll ? found : found.slice(0, OFFERED);
  const pick = (name: string): void => {
    setQuery('');
    onPick(name);
  };
  const best = found.find(({ name }) => name === query.trim()) ?? found[0];
  return (
    <section className="not-set">
      <h2 className="caption">Not set · {fields.length}</h2>
      <div className="chips">
        <SearchBox
          label="Find an argument"
          value={query}
          onChange={setQuery}
          onKeyDown={(event) => {
            if (event.key !== 'Enter' || !best) return;
            event.preventDefault();
            pick(best.name);
          }}
        />
        {offered.map(({ name }) => (
          <Button key={name} variant="chip" aria-label={`Set ${name}`} onPress={() => pick(name)}>
            + {name}
          </Button>
        ))}
        {found.length > offered.length && (
          <Button variant="link" onPress={() => setShowsAll(true)}>
            {found.length - offered.length} more
          </Button>
        )}
        {found.length === 0 && <span className="muted">No argument matches.</span>}
      </div>
    </section>
  );
}

/** A few fields all at once. Of many, those that are required or set, with the rest one search away. */
export function FieldList({
  fields,
  path,
  children,
}: {
  fields: readonly Field[];
  path: Path;
  children?: ReactNode;
}): ReactNode {
  const { block, problems } = useForm();
  const { drafts } = useDrafts();
  const flagged = [...problems, ...drafts.filter((draft) => draft.block === block)];
  const pathOf = (name: string): Path => [...path, attributeStep(name)];
  const sorted = fields.toSorted(byRank);
  const due = sorted.filter(
    (field) =>
      fields.length <= SHOWN_AT_ONCE ||
      isDue(field) ||
      flagged.some((flag) => pathStartsWith(flag.path, pathOf(field.name))),
  );
  // Once shown, a field keeps its place: emptying it must not pull it from under the cursor.
  const [shown, setShown] = useState(() => due.map(({ name }) => name));
  const newcomers = due.map(({ name }) => name).filter((name) => !shown.includes(name));
  if (newcomers.length > 0) setShown([...shown, ...newcomers]);
  const rest = sorted.filter(({ name }) => !shown.includes(name));
  return (
    <div className="fields">
      {shown.map((name) => (
        <Fragment key={name}>{fields.find((field) => field.name === name)?.draw()}</Fragment>
      ))}
      {children}
      {rest.length > 0 && (
        <NotSet
          fields={rest}
          onPick={(name) => {
            setShown([...shown, name]);
            focusField(pathOf(name));
          }}
        />
      )}
    </div>
  );
}
