// Apart from the calls, so that the page can have these without their validators.
export const MENU_NAMES = ['File', 'Edit', 'View', 'Go', 'Run', 'Providers', 'Help'] as const;
export type MenuName = (typeof MENU_NAMES)[number];
