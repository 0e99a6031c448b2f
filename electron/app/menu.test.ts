import { expect, test, vi } from 'vitest';
import { pretendPlatform } from '../../e2e/support/platform.ts';
import { createMenuBar } from './menu.ts';

const shown = vi.hoisted(() => ({ menus: [] }));
vi.mock('electron', () => ({
  app: { isPackaged: true },
  Menu: {
    buildFromTemplate: (template) => template,
    setApplicationMenu: (menus) => (shown.menus = menus),
    getApplicationMenu: () => undefined,
  },
}));

function menusOn(platform) {
  pretendPlatform(platform);
  createMenuBar(() => undefined)([{ label: 'Keys', menu: 'Help', section: 0, enabled: true }]);
  return shown.menus.map(({ role, label, submenu = [] }) =>
    [role ?? label, ...submenu.flatMap((item) => item.role ?? item.label ?? [])].join(' '),
  );
}

test('macOS has its application and window menus, which hold Quit and About', () => {
  expect(menusOn('darwin')).toEqual([
    'appMenu',
    '&File close',
    '&Edit cut copy paste selectAll',
    '&View resetZoom zoomIn zoomOut togglefullscreen',
    'windowMenu',
    '&Help Keys',
  ]);
});

test('Windows has Quit under File and About under Help', () => {
  expect(menusOn('win32')).toEqual(expect.arrayContaining(['&File quit', '&Help Keys about']));
});
