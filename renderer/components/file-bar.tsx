import './change-list.css';
import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge } from './badges.tsx';
import { Button } from './buttons.tsx';

interface Props {
  readonly icon: LucideIcon;
  readonly name: string;
  readonly details: string;
  readonly onClose: () => void;
  readonly children?: ReactNode;
}

/** Heads a screen that shows a file from elsewhere. */
export function FileBar({ icon: Icon, name, details, onClose, children }: Props): ReactNode {
  return (
    <div className="plan-file-bar">
      <Icon />
      <strong className="ellipsis">{name}</strong>
      <span className="muted grow ellipsis">{details}</span>
      <Badge>read-only</Badge>
      {children}
      <Button onPress={onClose}>Close file</Button>
    </div>
  );
}
