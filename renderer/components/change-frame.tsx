import './change-list.css';
import { ChevronRight } from 'lucide-react';
import type { ReactNode, Ref } from 'react';
import { Button } from 'react-aria-components';
import { Marked } from './line-values.tsx';

export interface ChangeFrameProps {
  readonly title: string;
  readonly isOpen: boolean;
  readonly onToggle: () => void;
  readonly toggleRef?: Ref<HTMLButtonElement>;
  readonly isSelected?: boolean;
  readonly onSelect?: () => void;
  readonly mark?: ReactNode;
  readonly note?: ReactNode;
  readonly end?: ReactNode;
  /** Drawn only while it is open. */
  readonly children?: ReactNode;
}

/** The card around one object's diff. */
export function ChangeFrame(props: ChangeFrameProps): ReactNode {
  const { title, isOpen, isSelected, onSelect, mark, note, end, children } = props;
  return (
    <section
      className="card"
      aria-label={title}
      aria-current={isSelected}
      onPointerDown={onSelect}
      onFocus={onSelect}
    >
      <header className="card-head">
        <Button
          ref={props.toggleRef}
          className="icon-button"
          aria-label={`Details of ${title}`}
          aria-expanded={isOpen}
          onPress={props.onToggle}
        >
          <ChevronRight className="chevron" />
        </Button>
        {mark}
        <span className="card-words">
          <span className="card-title">
            <Marked text={title} />
          </span>
          <span className="muted">{note}</span>
        </span>
        {end}
      </header>
      {isOpen && children}
    </section>
  );
}
