import { Search } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useState } from 'react';
import type { BodySlot } from '../../../electron/common/forms/block-slots.ts';
import { findInBlocks, reach } from '../../../electron/common/forms/deep-search.ts';
import { schemaNames } from '../../../electron/common/forms/field-paths.ts';
import { isArgument } from '../../../electron/common/forms/shapes.ts';
import type { Deprecatable, Described } from '../../../electron/common/schema/schema.ts';
import { attributeStep, type Path } from '../../../electron/common/values/path.ts';
import { matches } from '../search-box.tsx';
import { addCommands } from '../../stores/commands.ts';
import { useForm } from './form-context.ts';
import { Icon } from './tools.tsx';

export interface Offered {
  readonly name: string;
  readonly about: Described & Deprecatable;
  /** Picking it does this, in place of only showing its field. */
  readonly start?: () => void;
}

interface Props {
  readonly fields: readonly Offered[];
  /** The names of the fields that show already. */
  readonly shown: ReadonlySet<string>;
  readonly path: Path;
  readonly body: BodySlot | undefined;
  readonly isMany: boolean;
}

interface Chip {
  readonly text: string;
  readonly label: string;
  readonly about?: Offered['about'];
  readonly pick: () => void;
}

const OFFERED = 24;
const OFFERED_INSIDE = 6;
const DEEP_RESULTS = 8;

/** Of the form that has the keyboard, or else the first. */
const topSearch = (): HTMLElement | null =>
  (document.activeElement?.closest('.form') ?? document).querySelector('.form > .fields > .not-set input');

addCommands({
  label: 'Find an Argument',
  menu: 'Go',
  section: 9,
  shortcut: 'CmdOrCtrl+Shift+A',
  isEnabled: () => topSearch() !== null,
  run: () => topSearch()?.focus(),
});

/** The arguments that have no field yet. A search also finds them by description, and inside nested blocks. */
export function NotSet({ fields, shown, path, body, isMany }: Props): ReactNode {
  const { change, focusField } = useForm();
  const [typed, setQuery] = useState('');
  const [showsAll, setShowsAll] = useState(false);
  const isTop = path.length === 0;
  const isDeep =
    isTop && [...(body?.schema.blocks.values() ?? [])].some(({ block }) => block.blocks.size > 0);
  if (fields.length === 0 && !isDeep) return undefined;

  const query = typed.trim();
  const isNamed = (name: string): boolean => matches(name, query);
  const goTo = (name: string): void => focusField([...path, attributeStep(name)]);
  const chipOf = ({ name, about, start }: Offered): Chip => ({
    text: `+ ${name}`,
    label: `Set ${name}`,
    about,
    pick: start ?? (() => goTo(name)),
  });
  const deepChip = (inside: BodySlot, names: readonly string[]): Chip => ({
    text: `+ ${names.join('.')}`,
    label: `Set ${names.join('.')}`,
    pick: () => {
      const { path: found, edits } = reach(inside, names);
      if (change(() => edits)) focusField(found);
    },
  });
  const search = (): Chip[] => {
    const named = [
      ...fields.filter(({ name }) => isNamed(name)).map(chipOf),
      ...[...shown]
        .filter(isNamed)
        .map((name) => ({ text: `↑ ${name}`, label: `Go to ${name}`, pick: () => goTo(name) })),
    ];
    const isExact = ({ text }: Chip): number => Number(text.slice(2) === query);
    const deep =
      body && query.length > 1
        ? findInBlocks(body.schema, isNamed, DEEP_RESULTS).map((names) => deepChip(body, names))
        : [];
    const described = fields.filter(({ name, about }) => !isNamed(name) && matches(about.description, query));
    return [...named.sort((a, b) => isExact(b) - isExact(a)), ...deep, ...described.map(chipOf)];
  };
  const found = query === '' ? fields.map(chipOf) : search();
  const offered = showsAll ? found : found.slice(0, isTop ? OFFERED : OFFERED_INSIDE);
  const pick = (chip: Chip | undefined): void => {
    if (chip) setQuery('');
    chip?.pick();
  };
  const handleKey = (event: KeyboardEvent): void => {
    if (event.key === 'Escape') setQuery('');
    if (event.key !== 'Enter' || query === '') return;
    event.preventDefault();
    pick(found[0]);
  };
  const prompt = isTop ? 'Find an argument' : `Find in ${schemaNames(path).at(-1)}`;
  const readOnly = body?.schema.attributes.get(query);
  return (
    <div className={isTop ? 'not-set' : 'not-set inside'}>
      {isTop && (
        <h2 className="caption">{fields.length > 0 ? `Not set · ${fields.length}` : 'Inside blocks'}</h2>
      )}
      <div className="chips">
        {(isMany || isTop) && (
          <div className="search-box">
            <Icon of={Search} />
            <input
              type="search"
              aria-label={prompt}
              placeholder={prompt}
              value={typed}
              onChange={({ target }) => setQuery(target.value)}
              onKeyDown={handleKey}
            />
          </div>
        )}
        {offered.map((chip) => (
          <button
            key={chip.label}
            type="button"
            className="button chip"
            aria-label={chip.label}
            title={[chip.about?.deprecated && 'Deprecated.', chip.about?.description]
              .filter(Boolean)
              .join(' ')}
            data-deprecated={chip.about?.deprecated || undefined}
            onClick={() => pick(chip)}
          >
            {chip.text}
          </button>
        ))}
        {found.length > offered.length && (
          <button type="button" className="button link" onClick={() => setShowsAll(true)}>
            {found.length - offered.length} more
          </button>
        )}
        {readOnly && !isArgument(readOnly) ? (
          <span className="muted">{query} is computed: only the provider sets it.</span>
        ) : (
          query !== '' && found.length === 0 && <span className="muted">No argument matches.</span>
        )}
      </div>
    </div>
  );
}
