// A form draws hundreds of these at each keystroke, so they are plain buttons, and a menu exists only while open.
import { Ellipsis, type LucideIcon, Plus } from 'lucide-react';
import { memo, type ReactNode, useRef, useState } from 'react';
import { Keyboard, Menu, MenuItem, Popover, Separator } from 'react-aria-components';
import { shortcutText } from '../../stores/shortcuts.ts';
import type { MenuAction } from '../action-menu.tsx';

export const Icon = memo(function Icon({ of: Drawn, className }: { of: LucideIcon; className?: string }) {
  return <Drawn className={className} />;
});

interface ToolProps {
  readonly icon: LucideIcon;
  readonly label: string;
  readonly onPress: (() => void) | undefined;
  /** Makes it a toggle. */
  readonly isPressed?: boolean;
  /** It shows only while its row is pointed at or has the keyboard. */
  readonly isQuiet?: boolean;
  /** A menu or a key does the same, so Tab passes it by. */
  readonly isShortcut?: boolean;
}

export function Tool({ icon, label, onPress, isPressed, isQuiet, isShortcut }: ToolProps): ReactNode {
  return (
    <button
      type="button"
      className={isQuiet ? 'icon-button tool quiet' : 'icon-button tool'}
      aria-label={label}
      aria-pressed={isPressed}
      aria-disabled={!onPress}
      title={label}
      tabIndex={isShortcut ? -1 : undefined}
      onClick={onPress}
    >
      <Icon of={icon} />
    </button>
  );
}

export function AddLink(props: { label: string; onPress: () => void; children: ReactNode }): ReactNode {
  return (
    <button type="button" className="button link" aria-label={props.label} data-add onClick={props.onPress}>
      <Icon of={Plus} />
      {props.children}
    </button>
  );
}

export type Option = (MenuAction & { readonly keys?: string }) | false | undefined;

function OptionItems({ groups }: { groups: readonly (readonly Option[])[] }): ReactNode {
  return groups
    .map((group) => group.filter((option) => !!option))
    .filter((group) => group.length > 0)
    .flatMap((group, index) => [
      index > 0 && <Separator key={index} className="options-separator" />,
      ...group.map(({ label, run, keys }) => (
        <MenuItem key={label} textValue={label} onAction={run} className="menu-item">
          <span className="grow">{label}</span>
          {keys && <Keyboard className="options-keys">{shortcutText(keys)}</Keyboard>}
        </MenuItem>
      )),
    ]);
}

interface MenuProps {
  /** Of the field. */
  readonly label: string;
  readonly groups: () => readonly (readonly Option[])[];
}

export function OptionsMenu({ label, groups }: MenuProps): ReactNode {
  const trigger = useRef<HTMLButtonElement>(null);
  const [isOpen, setOpen] = useState(false);
  const name = `Options for ${label}`;
  return (
    <>
      <button
        ref={trigger}
        type="button"
        className="icon-button tool quiet"
        aria-label={name}
        aria-haspopup="menu"
        aria-expanded={isOpen}
        title={name}
        onClick={() => setOpen(true)}
      >
        <Icon of={Ellipsis} />
      </button>
      {isOpen && (
        <Popover
          isOpen
          className="popover"
          aria-label={name}
          triggerRef={trigger}
          placement="bottom end"
          offset={6}
          onOpenChange={setOpen}
        >
          <Menu className="menu" aria-label={name} autoFocus="first" onClose={() => setOpen(false)}>
            <OptionItems groups={groups()} />
          </Menu>
        </Popover>
      )}
    </>
  );
}
