import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Tooltip, TooltipTrigger } from 'react-aria-components';
import { Button } from '../../components/buttons.tsx';

interface Props {
  readonly icon: LucideIcon;
  readonly label: string;
  /** Names it too, since a narrow bar shows only its icon. */
  readonly tip: string;
  readonly isActive?: boolean;
  readonly onPress: () => void;
}

export function ToolButton({ label, tip, isActive, ...props }: Props): ReactNode {
  return (
    <TooltipTrigger delay={700} closeDelay={0}>
      <Button {...props} data-active={isActive || undefined}>
        <span className="tool-label">{label}</span>
      </Button>
      <Tooltip className="tooltip" offset={6}>
        {tip}
      </Tooltip>
    </TooltipTrigger>
  );
}
