import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { fixturePluginDirs, fixtureWorkspace, requireFixture } from '../support/fixture.ts';
import { importAndPlan, linesOf } from './repair.testing.ts';

test('every kind of nesting, and the empty values that the plugin framework tells from none', async () => {
  const { folder, env, remote } = fixtureWorkspace('');
  const real = ['random', 'time'].map(
    (type) => `${type} = { source = "registry.terraform.io/hashicorp/${type}" }\n`,
  );
  fs.writeFileSync(
    path.join(folder, 'versions.tf'),
    requireFixture().replace('fixture = ', `${real.join('')}fixture = `),
  );
  const member = (key: string) => ({ key, value: '', defaulted: 'chosen', computed: 'made' });
  const rich = { ...member('a'), secret: 'correct-horse', inner: [member('b'), {}] };
  const shared = {
    single: rich,
    list: [rich, { key: 'c', inner: [] }],
    set: [member('d'), member('e')],
    map: { 'a "key"': rich },
    dynamic_single: { data: { type: ['tuple', ['string', 'number']], value: ['x', 1] } },
  };
  remote.change('nested', { name: 'nested', ...shared, settings: member('f'), status: [{ computed: 'up' }] });
  remote.change('blocks', {
    name: 'blocks',
    ...shared,
    group: member('g'),
    limited: [{ item: [{}] }],
    rules: [{ port: 0 }, { port: 22, note: 'ssh' }],
  });
  remote.change('thing', { name: 'thing', size: 1, tags: {} });
  const rows = [
    'type,id',
    ...['nested', 'blocks', 'thing'].map((kind) => `fixture_${kind},${kind}`),
    'random_integer,"0,0,10"',
    'random_string,hello',
    'time_offset,"2020-02-12T06:36:13Z,0,0,7,0,0,0"',
  ];

  const judged = await importAndPlan(folder, rows.join('\n'), env, fixturePluginDirs);

  expect([judged.status, judged.imported, judged.changes], judged.output).toEqual([0, 6, []]);
  expect(linesOf(judged, 'fixture_thing')).toEqual(['name = "thing"', 'tags = {}']);
  expect(linesOf(judged, 'random_string')).toEqual(['length = 5']);
  expect(judged.text).not.toContain('correct-horse');
});
