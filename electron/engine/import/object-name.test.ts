import { expect, test } from 'vitest';
import { attributeSchema, blockSchema } from '../../common/schema/build.ts';
import { stringType } from '../../common/values/type.ts';
import { objectValue, stringValue } from '../../common/values/value.ts';
import type { LiveObject } from '../lifecycle/objects.ts';
import { callingName } from './object-name.ts';

test.each([
  [{ id: 'a/b', name: 'Shop' }, 'Shop'],
  [{ id: 'arn:cloud:policy/read', name: 'secret' }, 'read'],
  [{ id: 'vgw-310623ec3444a2067', network_id: 'main' }, ''],
  [{ id: 'aabbccdd-eeff-0011-2233-445566778899', mode: 'NONE' }, ''],
  [{ id: 'terraform-20270102133129737000000001', user: 'deploy' }, 'deploy'],
  [{ id: 'arn:cloud:layer:fonts:1', layer: 'fonts' }, 'fonts'],
  [{ id: '42' }, '42'],
  [{ id: 'logs-2024-eu1' }, 'logs-2024-eu1'],
])('%j is called %j', (attributes, name) => {
  const entries = Object.entries(attributes);
  const block = blockSchema(
    Object.fromEntries(
      entries.map(([key]) => [key, attributeSchema(stringType, { required: key !== 'id' })]),
    ),
  );
  const value = objectValue(entries.map(([key, text]) => [key, stringValue(text)]));
  const object = { address: { type: 'cloud_thing' }, schema: { block }, value } as LiveObject;
  expect(callingName(object, (text) => text === 'secret')).toBe(name);
});
