import { expect, test } from 'vitest';
import { parseExpression } from '../../electron/common/syntax/parse.ts';
import { attributeOf, stringValue } from '../../electron/common/values/value.ts';
import { fixtureProject, thing } from './engine.testing.ts';

const expression = (text: string) => parseExpression(text, 'test').expression!;

test('configures a provider from variables, state, data and leases, whatever else is broken', async () => {
  const { project, apply, write, remote } = fixtureProject(thing('a', 'value = "north"'));
  await apply();
  write(`${thing('a', 'value = "north"')}${thing('new')}${thing('broken', 'value = var.missing')}
    variable "suffix" { default = "1" }
    data "fixture_lookup" "a" { name = fixture_thing.a.name }
    ephemeral "fixture_lease" "l" { name = "l" }
    provider "fixture" {
      alias  = "west"
      region = "\${data.fixture_lookup.a.value}-\${var.suffix}"
      token  = ephemeral.fixture_lease.l.token
    }
    provider "fixture" {
      alias  = "later"
      region = fixture_thing.new.id
    }`);
  const access = await project.access();
  expect(await access.evaluate(expression('var.suffix'))).toEqual(stringValue('1'));
  const first = await access.provider('fixture.west');
  const settings = await access.settings('fixture.west');
  expect(attributeOf(settings, 'region')).toEqual(stringValue('north-1'));
  expect(attributeOf(settings, 'token').marks).toBeTruthy();
  expect(await access.provider('fixture.west')).toBe(first);
  await first.close();
  expect((await access.provider('fixture.west')).alive).toBe(true);

  await expect(access.provider('fixture.later')).rejects.toThrow('"region" of the provider fixture.later');
  await expect(access.provider('fixture.east')).rejects.toThrow('no provider block');
  await expect(access.evaluate(expression('fixture_thing.broken.id'))).rejects.toThrow('undeclared input');
  expect((await access.provider('random')).schema.types.resource.has('random_pet')).toBe(true);
  await access.close();
  expect(remote.calls('open', 'close').map(({ call }) => call)).toEqual(['open', 'close']);
});
