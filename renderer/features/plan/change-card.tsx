import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from 'react-aria-components';

interface Props {
  readonly title: string;
  readonly mark?: ReactNode;
  readonly note?: ReactNode;
  readonly end?: ReactNode;
  readonly isOpen: boolean;
  /** Absent if there is nothing to open. */
  readonly onToggle?: () => void;
  readonly children?: ReactNode;
}

export function ChangeCard({ title, mark, note, end, isOpen, onToggle, children }: Props): ReactNode {
  return (
    <section className="card" aria-label={title}>
      <header className="card-head">
        {onToggle && (
          <Button
            className="icon-button"
            aria-label={`Details of ${title}`}
            aria-expanded={isOpen}
            onPress={onToggle}
          >
            <ChevronRight className="chevron" />
          </Button>
        )}
        {mark}
        <span className="card-title">{title}</span>
        <span className="muted grow">{note}</span>
        {end}
      </header>
      {isOpen && children}
    </section>
  );
}
