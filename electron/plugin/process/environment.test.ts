import { expect, test } from 'vitest';
import { providerEnvironment } from './environment.ts';

test('a provider checks for no updates, unless the user says otherwise', () => {
  expect(providerEnvironment('p', {}, 'x').CHECKPOINT_DISABLE).toBe('1');
  expect(providerEnvironment('p', { CHECKPOINT_DISABLE: '' }, 'x').CHECKPOINT_DISABLE).toBe('');
});
