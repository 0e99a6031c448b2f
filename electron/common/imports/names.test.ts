import { expect, test } from 'vitest';
import { blockNameFor } from './names.ts';

test.each([
  ['Straße Nord/webServer', 'strasse_nord_web_server'],
  ['2nd', 'group_2nd'],
  ['Новый Отдел', 'новый_отдел'],
  ['✅ "', 'group'],
])('%s gives the name %s', (text, name) => expect(blockNameFor('cloud_group', text)).toBe(name));
