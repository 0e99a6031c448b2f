import { z } from 'zod';
import { nothing, path, text } from './arguments.ts';
import { MENU_NAMES } from './menus.ts';

const preference = z.json();

export type Preference = z.infer<typeof preference>;

const menuEntry = z.strictObject({
  label: text.max(200),
  menu: z.enum(MENU_NAMES),
  section: z.int(),
  shortcut: text.max(40).optional(),
  enabled: z.boolean(),
});

/** One of the page's commands, as the menu bar shows it. */
export type MenuEntry = z.infer<typeof menuEntry>;

export const desktopRequests = {
  setMenu: z.array(menuEntry).max(500),
  copyText: z.string(),
  openLink: text,
  /** The preload script's own call, which it keeps from the page. */
  grantDropped: z.array(path),
  preferences: nothing,
  setPreference: z.strictObject({ name: text.max(200), value: preference }),
};

export type DesktopEvent =
  | { readonly kind: 'menu'; readonly label: string }
  /** On the app's icon. */
  | { readonly kind: 'dropped'; readonly paths: readonly string[]; readonly hasFolder: boolean };

export interface DesktopAnswers {
  preferences: ReadonlyMap<string, Preference>;
}
