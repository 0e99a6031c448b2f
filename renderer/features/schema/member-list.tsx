import './member-list.css';
import { ChevronRight, Search } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import {
  describeMemberType,
  type Member,
  MEMBER_GROUPS,
  memberNotes,
  membersOf,
} from '../../../electron/common/schema/members.ts';
import type { BlockSchema } from '../../../electron/common/schema/schema.ts';
import { Badge, type Tone } from '../../components/badges.tsx';
import { Description } from '../../components/description.tsx';
import { findTypesWith } from './actions.ts';

/** The rest of the path to a member that is to be opened up to and scrolled to. Each request is a new object. */
export interface Reveal {
  readonly request: object;
  readonly path: readonly string[];
}

export const revealIn = (reveal: Reveal | undefined, name: string): Reveal | undefined =>
  reveal?.path[0] === name ? { request: reveal.request, path: reveal.path.slice(1) } : undefined;

const NOTE_TONES = new Map<string, Tone>([
  ['sensitive', 'accent'],
  ['write-only', 'replace'],
  ['deprecated', 'update'],
]);

interface RowProps {
  readonly member: Member;
  /** The names that lead to it, where the page's nesting does not show them. */
  readonly above?: readonly string[];
  readonly saysGroup?: boolean;
  readonly reveal?: Reveal;
}

export function MemberRow({ member, above = [], saysGroup, reveal }: RowProps): ReactNode {
  const { name, group, about, inner } = member;
  const request = reveal?.request;
  const [toggled, setToggled] = useState<{ isOpen: boolean; request?: object }>({ isOpen: false });
  const isOpen = request && toggled.request !== request ? true : toggled.isOpen;
  const isTarget = reveal?.path.length === 0;
  const head = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (isTarget) head.current?.scrollIntoView({ block: 'center' });
  }, [isTarget, request]);
  const notes = [...(saysGroup ? [group.toLowerCase()] : []), ...memberNotes(member)];

  return (
    <li className="member" aria-current={isTarget || undefined}>
      <div className="member-line" ref={head}>
        <div className="member-head">
          {above.length > 0 && <span className="member-above">{above.join('.')}.</span>}
          {inner ? (
            <button
              className="member-name"
              aria-label={`Inside ${name}`}
              aria-expanded={isOpen}
              onClick={() => setToggled({ isOpen: !isOpen, request })}
            >
              {name}
              <ChevronRight className="chevron" />
            </button>
          ) : (
            <span className="member-name">{name}</span>
          )}
          <span className="member-type">{describeMemberType(member)}</span>
          {notes.map((note) => (
            <Badge key={note} tone={NOTE_TONES.get(note)}>
              {note}
            </Badge>
          ))}
        </div>
        <button
          className="icon-button member-search"
          aria-label={`Find the types that have ${name}`}
          title="Find the types that have it"
          onClick={() => findTypesWith(name)}
        >
          <Search />
        </button>
        <Description text={about.description} kind={about.descriptionKind} />
        <Description text={about.deprecationMessage} kind="plain" />
      </div>
      {isOpen && inner && <InnerMembers block={inner} reveal={reveal} />}
    </li>
  );
}

const byGroup = (a: Member, b: Member): number =>
  MEMBER_GROUPS.indexOf(a.group) - MEMBER_GROUPS.indexOf(b.group) ||
  Number(a.about.deprecated) - Number(b.about.deprecated) ||
  a.name.localeCompare(b.name);

function InnerMembers({ block, reveal }: { block: BlockSchema; reveal: Reveal | undefined }): ReactNode {
  const members = membersOf(block).sort(byGroup);
  return (
    <ul className="inner-members">
      {members.length === 0 && <li className="member-line muted">It has no arguments.</li>}
      {members.map((member) => (
        <MemberRow
          key={member.name}
          member={member}
          saysGroup={member.group !== 'Optional'}
          reveal={revealIn(reveal, member.name)}
        />
      ))}
    </ul>
  );
}

interface SectionProps {
  readonly title: string;
  readonly members: readonly Member[];
  readonly saysGroup?: boolean;
  readonly reveal?: Reveal;
}

export function MemberSection({ title, members, saysGroup, reveal }: SectionProps): ReactNode {
  if (members.length === 0) return undefined;
  return (
    <section className="member-section">
      <h2 className="caption">
        {title} · {members.length}
      </h2>
      <ul className="card">
        {members.map((member) => (
          <MemberRow
            key={member.name}
            member={member}
            saysGroup={saysGroup}
            reveal={revealIn(reveal, member.name)}
          />
        ))}
      </ul>
    </section>
  );
}

export function GroupedMembers({
  block,
  reveal,
}: {
  block: BlockSchema;
  reveal: Reveal | undefined;
}): ReactNode {
  const members = membersOf(block).sort(byGroup);
  if (members.length === 0) return <p className="muted">It has no arguments.</p>;
  return MEMBER_GROUPS.map((title) => (
    <MemberSection
      key={title}
      title={title}
      members={members.filter(({ group }) => group === title)}
      reveal={reveal}
    />
  ));
}
