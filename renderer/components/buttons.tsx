import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import {
  Button as AriaButton,
  type ButtonProps,
  ToggleButton,
  Tooltip,
  TooltipTrigger,
} from 'react-aria-components';

interface Props extends Omit<ButtonProps, 'children' | 'className'> {
  readonly variant?: 'plain' | 'primary' | 'danger' | 'link' | 'chip';
  readonly icon?: LucideIcon;
  readonly children: ReactNode;
}

export function Button({ variant = 'plain', icon: Icon, children, ...props }: Props): ReactNode {
  return (
    <AriaButton {...props} className={`button ${variant}`}>
      {Icon && <Icon />}
      {children}
    </AriaButton>
  );
}

interface IconButtonProps {
  readonly icon: LucideIcon;
  readonly label: string;
  readonly onPress?: () => void;
  /** Makes it a toggle. */
  readonly isSelected?: boolean;
  readonly isDisabled?: boolean;
  readonly className?: string;
}

export function IconButton({
  icon: Icon,
  label,
  isSelected,
  className = 'icon-button',
  ...props
}: IconButtonProps): ReactNode {
  const shared = { ...props, className, 'aria-label': label, children: <Icon /> };
  return (
    <TooltipTrigger delay={700} closeDelay={0}>
      {isSelected === undefined ? (
        <AriaButton {...shared} />
      ) : (
        <ToggleButton {...shared} isSelected={isSelected} />
      )}
      <Tooltip className="tooltip" offset={6}>
        {label}
      </Tooltip>
    </TooltipTrigger>
  );
}
