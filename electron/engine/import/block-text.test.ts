import { expect, test } from 'vitest';
import { nullValue, objectValue, stringValue } from '../../common/values/value.ts';
import { importBlock } from './block-text.ts';

test('an identity is written as text, without its secrets and null members', () => {
  const identity = objectValue([
    ['name', stringValue('${a}')],
    ['region', nullValue()],
    ['token', stringValue('secret')],
  ]);
  const substitutes = { isSecret: (text: string) => text === 'secret', variable: () => 'var.token' };
  expect(importBlock('a_b.c', { identity }, substitutes)).toBe(
    'import {\n  to = a_b.c\n\n  identity = {\n    name  = "$${a}"\n    token = nonsensitive(var.token)\n  }\n}\n',
  );
});
