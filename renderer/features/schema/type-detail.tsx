import { FlaskConical, Plus, Star } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import type { EntryView } from '../../../electron/common/contract/schemas.ts';
import { type Entry, KIND_WORDS } from '../../../electron/common/schema/entries.ts';
import { exampleOf, importExample } from '../../../electron/common/schema/examples.ts';
import {
  aboutEntry,
  describeSignature,
  entryMembers,
  IDENTITY_STEP,
  identityBlock,
  membersOf,
  parameterBlock,
  resultBlock,
} from '../../../electron/common/schema/members.ts';
import { type EntryReference, referenceKey } from '../../../electron/common/schema/search/listing-types.ts';
import { warningDiagnostic } from '../../../electron/common/values/diagnostics.ts';
import { Badge } from '../../components/badges.tsx';
import { Button, IconButton } from '../../components/buttons.tsx';
import { Description } from '../../components/description.tsx';
import { DiagnosticList } from '../../components/diagnostics.tsx';
import { Loading } from '../../components/placeholder.tsx';
import { matches, SearchBox } from '../../components/search-box.tsx';
import { attempt } from '../../stores/failure.ts';
import { visit } from '../../stores/schema-browser.ts';
import { useEntry } from '../../stores/schemas.ts';
import { showTryout } from '../../stores/tryouts.ts';
import { addToWorkspace, hasForm, hasTryout, viewOf } from './actions.ts';
import { Example } from './example.tsx';
import { toggleFavourite, useFavourites } from './favourites.ts';
import { KindIcon } from './marks.tsx';
import { GroupedMembers, MemberRow, MemberSection, type Reveal, revealIn } from './member-list.tsx';

const MOST_FOUND = 100;

function FoundMembers({ entry, query }: { entry: Entry; query: string }): ReactNode {
  const all = useMemo(() => entryMembers(entry), [entry]);
  const named = new Set(all.filter(({ member }) => matches(member.name, query)));
  const others = all.filter(({ member, path }) =>
    matches(`${path.join('.')} ${member.about.description}`, query),
  );
  const found = [...new Set([...named, ...others])];
  if (found.length === 0) return <p className="muted">No attribute matches.</p>;
  return (
    <section className="member-section">
      <h2 className="caption">
        {found.length > MOST_FOUND ? `The first ${MOST_FOUND} of ${found.length}` : `Found · ${found.length}`}
      </h2>
      <ul className="card">
        {found.slice(0, MOST_FOUND).map(({ member, path }) => (
          <MemberRow key={path.join('.')} member={member} above={path.slice(0, -1)} saysGroup />
        ))}
      </ul>
    </section>
  );
}

function EntryMembers({ entry, reveal }: { entry: Entry; reveal: Reveal | undefined }): ReactNode {
  if (entry.kind === 'function') {
    const result = resultBlock(entry.signature);
    return (
      <>
        <p className="card signature mono">{describeSignature(entry.name, entry.signature)}</p>
        <MemberSection
          title="Parameters"
          members={membersOf(parameterBlock(entry.signature))}
          reveal={reveal}
        />
        <MemberSection title="Result" members={result ? membersOf(result) : []} />
      </>
    );
  }
  const identity = entry.identity ? membersOf(identityBlock(entry.identity)) : [];
  const isList = entry.kind === 'list';
  return (
    <>
      <GroupedMembers block={entry.block} reveal={reveal} />
      <MemberSection
        title={isList ? 'Identity of each result' : 'Identity'}
        members={identity}
        saysGroup={!isList}
        reveal={revealIn(reveal, IDENTITY_STEP)}
      />
    </>
  );
}

interface Props {
  readonly reference: EntryReference;
  readonly path: readonly string[] | undefined;
}

function EntryBody({ reference, path, view: { entry, namesakes } }: Props & { view: EntryView }): ReactNode {
  // A new request to reveal an attribute ends the search that would hide it.
  const [typed, setTyped] = useState({ query: '', path });
  const query = typed.path === path ? typed.query : '';
  const about = aboutEntry(entry);
  const identity = entry.kind === 'resource' ? entry.identity : undefined;
  return (
    <>
      <div className="type-facts">
        <span className="row">
          <KindIcon kind={entry.kind} />
          {KIND_WORDS[entry.kind].one}
        </span>
        {entry.kind === 'resource' && entry.version > 0 && <Badge>schema version {entry.version}</Badge>}
        {identity && <Badge>has an identity</Badge>}
        <span className="grow" />
        {namesakes.length > 0 && <span className="muted">Also</span>}
        {namesakes.map((kind) => (
          <Button key={kind} variant="link" onPress={() => visit({ reference: { ...reference, kind } })}>
            <KindIcon kind={kind} />
            {KIND_WORDS[kind].one}
          </Button>
        ))}
      </div>
      {about.deprecated && (
        <DiagnosticList diagnostics={[warningDiagnostic('Deprecated', about.deprecationMessage)]} />
      )}
      <Description text={about.description} kind={about.descriptionKind} />
      <div className="type-columns">
        <div className="type-examples">
          <Example title="Minimal block" source={exampleOf(reference.provider, entry)} />
          {identity && <Example title="Import block" source={importExample(entry.name, identity)} />}
        </div>
        <div className="members">
          {entry.kind !== 'function' && (
            <SearchBox
              label="Find an attribute"
              value={query}
              onChange={(text) => setTyped({ query: text, path })}
            />
          )}
          {query.trim() === '' ? (
            <EntryMembers entry={entry} reveal={path && { request: path, path }} />
          ) : (
            <FoundMembers entry={entry} query={query.trim()} />
          )}
        </div>
      </div>
    </>
  );
}

export function TypeDetail({ reference, path }: Props): ReactNode {
  const { value: view, failure } = useEntry(reference);
  const isFavourite = useFavourites().some(
    (favourite) => referenceKey(favourite) === referenceKey(reference),
  );
  return (
    <article className="type-detail stack">
      <header className="pane-head">
        <h1 className="address-title">{reference.type}</h1>
        {viewOf(reference.provider) && (
          <IconButton
            icon={Star}
            label="Favourite"
            className="icon-button star"
            isSelected={isFavourite}
            onPress={() => toggleFavourite(reference)}
          />
        )}
        <span className="grow" />
        {hasTryout(reference) && (
          <Button
            variant={reference.kind === 'data' || reference.kind === 'ephemeral' ? 'plain' : 'primary'}
            icon={FlaskConical}
            onPress={() => showTryout(reference)}
          >
            Try
          </Button>
        )}
        {hasForm(reference) && (
          <Button variant="primary" icon={Plus} onPress={() => attempt(() => addToWorkspace(reference))}>
            Add to workspace
          </Button>
        )}
      </header>
      <DiagnosticList diagnostics={failure} />
      {view ? (
        <EntryBody reference={reference} path={path} view={view} />
      ) : (
        !failure && <Loading>Reading the schema…</Loading>
      )}
    </article>
  );
}
