import { LoaderCircle, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

interface Props {
  readonly icon: LucideIcon;
  readonly title: string;
  readonly text?: ReactNode;
  readonly children?: ReactNode;
}

/** What a pane shows when it has nothing else to. */
export function Placeholder({ icon: Icon, title, text, children }: Props): ReactNode {
  return (
    <div className="placeholder">
      <span className="placeholder-icon">
        <Icon />
      </span>
      <h2>{title}</h2>
      {text && <p>{text}</p>}
      {children}
    </div>
  );
}

export const Spinner = (): ReactNode => <LoaderCircle className="spinner" />;

export function Loading({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className="loading" role="status">
      <Spinner />
      {children}
    </div>
  );
}
