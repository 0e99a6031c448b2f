// What a try-out streams: an action's messages, and the objects of a listing.
import { ChevronRight } from 'lucide-react';
import { type ReactNode, useLayoutEffect, useRef, useState } from 'react';
import { Button as AriaButton } from 'react-aria-components';
import { countOf } from '../../../electron/common/changes/describe.ts';
import { escapeUnprintable } from '../../../electron/common/changes/display.ts';
import { Button } from '../../components/buttons.tsx';
import { SubjectLines } from '../../components/lines.tsx';
import type { Outcome } from './store.ts';
import { clockTime } from './times.ts';

const PAGE = 100;
/** Within this many pixels of the end, a log follows new messages. */
const NEAR_END = 24;

const printable = (text: string): string => text.trim().replace(/[^\r\n\t]+/g, escapeUnprintable);

export function Messages({ outcome: { items, dropped } }: { outcome: Outcome }): ReactNode {
  const log = useRef<HTMLDivElement>(null);
  const follows = useRef(true);
  const count = dropped + items.length;
  useLayoutEffect(() => {
    if (count > 0 && follows.current) log.current?.scrollTo({ top: log.current.scrollHeight });
  }, [count]);
  if (count === 0) return undefined;
  return (
    <div
      ref={log}
      className="card tryout-messages"
      role="log"
      aria-label="Progress"
      tabIndex={0}
      onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) =>
        (follows.current = scrollHeight - scrollTop - clientHeight < NEAR_END)
      }
    >
      {dropped > 0 && <p className="muted">… {countOf(dropped, 'earlier message')}</p>}
      {items.map(({ text, at }, index) => (
        <p key={dropped + index} title={clockTime(at)}>
          {printable(text)}
        </p>
      ))}
    </div>
  );
}

function FoundObject({ id, subject, name }: { id: string; subject: string; name: string }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <li>
      <AriaButton className="tryout-object row" aria-expanded={isOpen} onPress={() => setOpen(!isOpen)}>
        <ChevronRight className="chevron" />
        <span className="ellipsis">{printable(name) || '(no name)'}</span>
      </AriaButton>
      {isOpen && <SubjectLines planId={id} keys={[subject]} plain />}
    </li>
  );
}

export function FoundObjects({ outcome: { view, items } }: { outcome: Outcome }): ReactNode {
  const [shown, setShown] = useState(PAGE);
  if (view.steps.at(-1)?.name !== 'List') return undefined;
  return (
    <>
      <p>
        {countOf(items.length, 'object')} found
        {items.length >= view.limit && (
          <span className="muted">. That is the limit, so there may be more.</span>
        )}
      </p>
      {items.length > 0 && (
        <ul className="card tryout-objects" aria-label="Found objects">
          {items.slice(0, shown).map(({ key = '', text }) => (
            <FoundObject key={key} id={view.id} subject={key} name={text} />
          ))}
        </ul>
      )}
      {items.length > shown && <Button onPress={() => setShown(shown + 5 * PAGE)}>Show more</Button>}
    </>
  );
}
