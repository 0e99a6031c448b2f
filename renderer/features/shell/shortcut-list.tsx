import type { ReactNode } from 'react';
import { Dialog, Heading, Modal, ModalOverlay } from 'react-aria-components';
import { create } from 'zustand';
import { MENU_NAMES } from '../../../electron/common/contract/menus.ts';
import { Button } from '../../components/buttons.tsx';
import { useCommands } from '../../stores/commands.ts';
import { shortcutText } from '../../stores/shortcuts.ts';

const useShown = create<{ isShown: boolean }>(() => ({ isShown: false }));

export const showShortcuts = (): void => useShown.setState({ isShown: true });
const close = (): void => useShown.setState({ isShown: false });

export function ShortcutList(): ReactNode {
  const { isShown } = useShown();
  const { commands } = useCommands();
  const groups = [...MENU_NAMES, undefined].map((name) => ({
    name: name ?? 'Other',
    rows: commands
      .toSorted((a, b) => (a.section ?? 0) - (b.section ?? 0))
      .flatMap(({ menu, label, shortcut }) => (menu === name && shortcut ? [{ label, shortcut }] : [])),
  }));
  return (
    <ModalOverlay className="backdrop" isOpen={isShown} onOpenChange={close} isDismissable>
      <Modal className="modal shortcut-list">
        <Dialog className="stack">
          <Heading slot="title">Keyboard shortcuts</Heading>
          <div className="shortcut-columns">
            {groups
              .filter(({ rows }) => rows.length > 0)
              .map(({ name, rows }) => (
                <section key={name}>
                  <h3 className="caption">{name}</h3>
                  <ul>
                    {rows.map(({ label, shortcut }) => (
                      <li key={label} className="row">
                        <span className="grow">{label.replace('…', '')}</span>
                        <kbd>{shortcutText(shortcut)}</kbd>
                      </li>
                    ))}
                  </ul>
                </section>
              ))}
          </div>
          <div className="dialog-buttons">
            <Button onPress={close}>Close</Button>
          </div>
        </Dialog>
      </Modal>
    </ModalOverlay>
  );
}
