import { describe, expect, it } from 'vitest';
import { stringType } from '../../common/values/type.ts';
import { nullValue, objectValue, stringValue } from '../../common/values/value.ts';
import { foundObject, rowsFor } from './import-found.ts';
import { KnownObjects } from './import-known.ts';

const member = (required: boolean) => ({
  type: stringType,
  description: '',
  requiredForImport: required,
  optionalForImport: !required,
});
const schema = {
  version: 0,
  attributes: new Map([
    ['id', member(true)],
    ['region', member(false)],
  ]),
};

function found(displayName: string, provider = 'cloud') {
  const identity = objectValue([
    ['id', stringValue('net-1')],
    ['region', nullValue(stringType)],
  ]);
  return foundObject({ provider, type: 'cloud_net', filter: '', limit: 1 }, schema, {
    displayName,
    identity,
  });
}

describe('a listed object', () => {
  it.each([
    ['Shop (net-1)', 'shop'],
    ['Shop (EU)', 'shop_eu'],
    ['Shop (EU) (net-1)', 'shop_eu'],
    ['net-1', 'net_1'],
    ['', 'net'],
  ])('called %j is named %s', (displayName, name) => {
    expect(found(displayName).name).toBe(name);
  });

  it('never takes the name of a block or of another row', () => {
    const rows = rowsFor(
      [found('main'), found('Main'), found('other')],
      ['cloud_net.main', 'cloud_disk.other'],
    );
    expect(rows.map(({ name }) => name)).toEqual(['main_2', 'main_3', 'other']);
  });

  it('keeps the provider configuration that listed it', () => {
    expect(rowsFor([found('a', 'cloud.west')], [])).toEqual([
      {
        type: 'cloud_net',
        name: 'a',
        provider: 'cloud.west',
        object: { kind: 'identity', json: '{"id":"net-1"}' },
      },
    ]);
  });

  it('is known by a row with its id, for the same provider configuration', () => {
    const known = new KnownObjects(() => undefined);
    known.take({ type: 'cloud_net', object: { kind: 'id', id: 'net-1' } });
    const statuses = (provider: string) =>
      found('a', provider).spellings.map((row) => known.find(row)?.status);
    expect(statuses('cloud')).toEqual([undefined, 'duplicate']);
    expect(statuses('cloud.west')).toEqual([undefined, undefined]);
  });
});
