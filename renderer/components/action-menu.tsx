import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Menu, MenuItem, MenuTrigger, Popover } from 'react-aria-components';

export interface MenuAction {
  readonly label: string;
  readonly icon?: LucideIcon;
  readonly run: () => unknown;
  readonly danger?: boolean;
  readonly disabled?: boolean;
}

interface Props {
  /** The button that opens it. */
  readonly children: ReactNode;
  readonly actions: readonly (MenuAction | false | undefined)[];
  readonly placement?: 'bottom start' | 'bottom end';
}

export function ActionMenu({ children, actions, placement = 'bottom end' }: Props): ReactNode {
  return (
    <MenuTrigger>
      {children}
      <Popover className="popover" placement={placement} offset={6}>
        <Menu className="menu">
          {actions
            .filter((action) => !!action)
            .map(({ label, icon: Icon, run, danger, disabled }) => (
              <MenuItem
                key={label}
                textValue={label}
                onAction={run}
                isDisabled={disabled}
                className={danger ? 'menu-item danger' : 'menu-item'}
              >
                {Icon && <Icon />}
                {label}
              </MenuItem>
            ))}
        </Menu>
      </Popover>
    </MenuTrigger>
  );
}
