import { describe, expect, test } from 'vitest';
import { attributeSchema, blockSchema, nestedSchema } from '../../../common/schema/build.ts';
import { errorDiagnostic } from '../../../common/values/diagnostics.ts';
import { attributeStep, formatPath } from '../../../common/values/path.ts';
import {
  boolType,
  mapType,
  numberType,
  objectType,
  setType,
  stringType,
  type Type,
} from '../../../common/values/type.ts';
import { fakeProvider, type Habits, type Plain, plainOf } from './provider.testing.ts';
import { Repairer } from './repairer.ts';

const required = (type: Type = stringType) => attributeSchema(type, { required: true });
const optional = (type: Type = stringType) => attributeSchema(type, { optional: true });
const computed = (type: Type = stringType) => attributeSchema(type, { optional: true, computed: true });
const at = (name: string, text: string) => errorDiagnostic(text, '', { path: [attributeStep(name)] });

async function repair(habits: Habits, state: Plain) {
  const { imported, calls } = fakeProvider(habits);
  const { config, verdict, unread } = await new Repairer().repair(imported(state));
  return { written: plainOf(habits.block, config), kind: verdict.kind, verdict, unread, calls };
}

async function expectClean(habits: Habits, state: Plain, expected: Plain) {
  const { written, kind } = await repair(habits, state);
  expect({ kind, written }).toEqual({ kind: 'clean', written: expected });
}

describe('what is written', () => {
  test('no empty value and no default, but an empty value that overrules a default', async () => {
    const block = blockSchema({
      name: required(),
      note: optional(),
      size: optional(numberType),
      on: optional(boolType),
    });
    const habits = { block, defaults: () => ({ size: 3, on: true }) };
    await expectClean(habits, { name: 'a', note: '', size: 3, on: false }, { name: 'a', on: false });
  });

  test('a computed argument, unless there is a sign that nobody chose it', async () => {
    const block = blockSchema({
      ...Object.fromEntries(['id', 'range', 'zone', 'mode', 'link'].map((name) => [name, computed()])),
      tier: { ...computed(), description: 'Defaults to `basic`.' },
      old: { ...computed(), deprecated: true },
    });
    const state = {
      id: 'n1',
      range: '10/8',
      zone: 'z',
      mode: 'None',
      link: 'https://x.test/n1',
      tier: 'basic',
      old: 'x',
    };
    await expectClean({ block, defaults: () => ({ zone: 'z' }) }, state, { range: '10/8' });
  });

  test('a deprecated argument that the plan needs', async () => {
    await expectClean(
      { block: blockSchema({ old: { ...optional(), deprecated: true } }) },
      { old: 'x' },
      { old: 'x' },
    );
  });

  test('what the provider generates', async () => {
    const habits = {
      block: blockSchema({ a: computed(), b: computed() }),
      generate: ({ a }: Plain) => ({ a }),
    };
    await expectClean(habits, { a: 'x', b: 'y' }, { a: 'x' });
  });

  test('a block with nothing in it, if the plan needs it', async () => {
    const block = blockSchema({}, { allow: nestedSchema('list', blockSchema({ note: optional() })) });
    await expectClean({ block }, { allow: [{ note: '' }] }, { allow: [{}] });
  });
});

describe('errors', () => {
  test('of two conflicting arguments, the one that says more stays', async () => {
    const block = blockSchema({ title: computed(), title_start: computed() });
    const validate = (config: Plain) => [
      'title' in config && 'title_start' in config && '"title": conflicts with title_start',
    ];
    await expectClean({ block, validate }, { title: 'web-123', title_start: 'web-' }, { title: 'web-123' });
  });

  test('an argument that another requires is added, empty or not', async () => {
    const block = blockSchema({ pool: computed(), mask: optional(numberType) });
    const validate = (config: Plain) => [
      'pool' in config !== 'mask' in config && 'all of `mask,pool` must be specified',
    ];
    await expectClean({ block, validate }, { pool: 'p', mask: 0 }, { pool: 'p', mask: 0 });
  });

  test('an incomplete block is completed, although the plan would be clean without it', async () => {
    const rule = objectType([
      ['port', numberType],
      ['to', stringType],
      ['note', stringType],
    ]);
    const validate = ({ rule: rules = [] }: Plain) =>
      (rules as Plain[]).map(
        (each, index) => !('port' in each) && at('rule', `"rule.${index}.port" is required`),
      );
    const rules = [
      { port: 0, to: 'a' },
      { port: 22, to: 'b' },
    ];
    const state = { rule: rules.map((each) => ({ ...each, note: '' })) };
    await expectClean({ block: blockSchema({ rule: computed(setType(rule)) }), validate }, state, {
      rule: rules,
    });
  });

  test('a value that validation rejects is left out', async () => {
    const validate = ({ key }: Plain) => [key === 'built-in' && at('key', 'not an address')];
    const block = blockSchema({ key: computed(), size: computed() });
    await expectClean({ block, validate }, { key: 'built-in', size: 's' }, { size: 's' });
  });

  test('rejected text is spelled another way, but only if the plan shows that it means the same', async () => {
    const validate = ({ url }: Plain) => [
      !String(url).startsWith('https://') && 'expected "url" to have a host',
    ];
    const habits = { block: blockSchema({ url: required() }), validate };
    const normalize = ({ url }: Plain) => ({ url: String(url).replace('https://', '') });
    await expectClean({ ...habits, normalize }, { url: 'id.test' }, { url: 'https://id.test' });
    expect(await repair(habits, { url: 'id.test' })).toMatchObject({
      kind: 'invalid',
      written: { url: 'id.test' },
    });
  });

  test.each(['validate', 'refusePlan'])('a cause that %s does not name is searched for', async (stage) => {
    const names = Array.from({ length: 40 }, (_, index) => `field${index}`);
    const state = Object.fromEntries(names.map((name) => [name, 'x']));
    const block = blockSchema(Object.fromEntries(names.map((name) => [name, computed()])));
    const { written, kind, calls } = await repair(
      { block, [stage]: (config: Plain) => ['field17' in config && 'No.'] },
      state,
    );
    expect([kind, names.filter((name) => !(name in written))]).toEqual(['clean', ['field17']]);
    expect(calls.length).toBeLessThan(40);
  });

  test('what nothing mends is invalid, after a bounded search, and no secret is quoted', async () => {
    const names = Array.from({ length: 270 }, (_, index) => `field${index}`);
    const block = blockSchema({
      token: { ...required(), sensitive: true },
      ...Object.fromEntries(names.map((name) => [name, optional()])),
    });
    const state = { token: 'open-sesame', ...Object.fromEntries(names.map((name) => [name, 'x'])) };
    const { written, verdict, calls } = await repair(
      { block, validate: () => ['open-sesame is wrong'] },
      state,
    );
    expect(verdict).toMatchObject({ kind: 'invalid', diagnostics: [{ summary: '(sensitive) is wrong' }] });
    expect(written).toEqual(state);
    expect(calls.length).toBeLessThan(260);
  });
});

describe('what the provider cannot read', () => {
  const block = blockSchema({
    password: { ...required(), sensitive: true },
    wait: optional(numberType),
    mode: optional(),
  });
  const refusesEmptyMode = ({ mode }: Plain) => [mode === '' && at('mode', 'too short')];

  test('an empty value stands in where that plans as no change, with a warning', async () => {
    const { written, verdict, unread } = await repair({ block, defaults: () => ({ wait: 30 }) }, {});
    expect(unread).toEqual(['password', 'wait']);
    expect(written).toEqual({ password: '', wait: 0 });
    expect(verdict).toMatchObject({
      kind: 'clean',
      diagnostics: [{ severity: 'warning' }, { severity: 'warning' }],
    });
  });

  test('it is never part of an update', async () => {
    const habits = { block, defaults: () => ({ wait: 30, mode: 'fast' }), validate: refusesEmptyMode };
    const readable = await repair(habits, { password: 'known' });
    expect([readable.kind, readable.written]).toEqual(['update', { password: 'known' }]);
    const { written, verdict } = await repair(habits, {});
    expect(written).toEqual({});
    expect(verdict).toMatchObject({ kind: 'invalid', diagnostics: [{ path: [attributeStep('password')] }] });
  });

  test('a default that forces a replacement is reported with its path', async () => {
    const habits = {
      block,
      defaults: () => ({ mode: 'fast' }),
      validate: refusesEmptyMode,
      forcesReplacement: ['mode'],
    };
    const { verdict } = await repair(habits, { password: 'known', mode: '' });
    expect(verdict.kind === 'replace' && verdict.replacePaths.map(formatPath)).toEqual(['mode']);
  });
});

describe('many objects', () => {
  const block = blockSchema({ name: required(), size: optional(numberType), on: optional(boolType) });
  const habits = { block, defaults: () => ({ size: 3, on: true }) };
  const writtenFor = async (given: Habits, states: Plain[]) => {
    const [{ imported, calls }, repairer] = [fakeProvider(given), new Repairer()];
    const results = await Promise.all(states.map((state) => repairer.repair(imported(state))));
    return { written: results.map(({ config }) => plainOf(given.block, config)), calls: calls.length };
  };

  test('each after the first takes one validation and one plan', async () => {
    const states = [5, 3, 7].map((size) => ({ name: `n${size}`, size, on: false }));
    const [first, all] = [await writtenFor(habits, states.slice(0, 1)), await writtenFor(habits, states)];
    expect(all.written).toEqual([states[0], { name: 'n3', on: false }, states[2]]);
    expect(all.calls).toBe(first.calls + 4);
  });

  test('a value that was worked out for one object is kept where it was chosen', async () => {
    const derived = {
      block: blockSchema({ labels: optional(mapType(stringType)), group: computed() }),
      defaults: ({ labels }: Plain) => (labels ? { group: Object.values(labels).join() } : {}),
    };
    const states = [
      ['a', 'a'],
      ['b', 'b'],
      ['c', 'mine'],
    ].map(([team, group]) => ({ labels: { team }, group }));
    const { written } = await writtenFor(derived, states);
    expect(written.map(({ group }) => group)).toEqual([undefined, undefined, 'mine']);
  });

  test('cancelling the first leaves the others to go on', async () => {
    const [{ imported }, repairer, first] = [fakeProvider(habits), new Repairer(), new AbortController()];
    const state = { name: 'a', size: 3, on: true };
    const results = Promise.allSettled(
      [first.signal, undefined].map((signal) => repairer.repair(imported(state, signal))),
    );
    first.abort();
    expect(await results).toMatchObject([{ status: 'rejected' }, { value: { verdict: { kind: 'clean' } } }]);
  });
});
