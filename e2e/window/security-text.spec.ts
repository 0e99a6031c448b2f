import fs from 'node:fs';
import path from 'node:path';
import { quoteString } from '../../electron/common/syntax/quote.ts';
import { ACTIVE_CHARACTER, HOSTILE } from '../fixture-provider/hostile.ts';
import { fixturePluginDir, fixtureWorkspace } from '../support/fixture.ts';
import { button, field, goTo, openBlock } from './launch.ts';
import { apply, expect, plan, test } from './window.testing.ts';

test('hostile text stays text on every screen, and Chromium asks the network for nothing', async ({
  launch,
  home,
}) => {
  const { folder, env } = fixtureWorkspace(`
resource "fixture_thing" "a" {
  name    = "a"
  value   = ${quoteString(HOSTILE)}
  tags    = { ${quoteString(HOSTILE)} = "b" }
  on_plan = "warning"
}
resource "fixture_plain" "b" {
  for_each = toset([${quoteString(HOSTILE)}])
  name     = "b"
}
`);
  fs.writeFileSync(path.join(folder, 'HOSTILE<img src=x>\u202e.tf'), 'locals { a = 1 } # HOSTILE\u202b\n');
  const netLog = path.join(home, 'net-log.json');
  const { app, page } = await launch([folder, `--log-net-log=${netLog}`], {
    env: { ...env, FIXTURE_HOSTILE: '1', PWB_PLUGIN_PATH: fixturePluginDir },
  });
  const expectOnlyText = async (shown: string | RegExp = 'HOSTILE') => {
    await expect(page.locator('body')).toContainText(shown);
    const found = await page.evaluate(() => ({
      attacked: 'attacked' in window,
      elements: [
        ...document.querySelectorAll('body :is(script, img[src=x], img[src*=example], a[href*=":"])'),
      ].map(({ outerHTML }) => outerHTML),
      hidden: document.body.innerText.match(/.{0,30}[\u001b\u202A-\u202E\u2066-\u2069]/g),
    }));
    expect(found).toEqual({ attacked: false, elements: [], hidden: null });
  };

  await goTo(page, 'Schema');
  await field(page, 'Search types').fill('fixture_plain');
  await page.getByRole('listbox', { name: 'Types' }).getByText('fixture_plain').first().click();
  await expectOnlyText('<script>window.attacked=1</script>');
  await expectOnlyText('\\u202egnp.exe');

  await test.step('only the https link is one, and it goes to the system browser', async () => {
    await app.evaluate(({ shell }) => {
      shell.openExternal = (url) => Promise.resolve(void ((globalThis as any).opened = url));
    });
    expect(new Set(await page.locator('.description-link').allTextContents())).toEqual(new Set(['web']));
    await page.locator('.description-link').first().click();
    await expect.poll(() => app.evaluate(() => (globalThis as any).opened)).toBe('https://example.test/a');
  });

  await field(page, 'Search types').fill('hostile');
  await expectOnlyText('fixture_HOSTILE');
  await openBlock(page, 'fixture_thing.a');
  await expectOnlyText();
  await plan(page);
  await expectOnlyText('Fixture plan warningHOSTILE');
  await button(page, 'Copy as Markdown').first().click();
  const copied = () => app.evaluate(({ clipboard }) => clipboard.readText());
  await expect.poll(copied).toContain('<script>');
  expect(await copied()).not.toMatch(ACTIVE_CHARACTER);
  expect((await copied()).replace(/(`+)[^]*?(?<!`)\1(?!`)/g, '')).not.toMatch(/HOSTILE|<|\]\(/);
  await apply(page);
  await expectOnlyText();
  await goTo(page, 'State');
  await expectOnlyText();
  await goTo(page, 'Calls');
  await expectOnlyText();
  await page.getByRole('radiogroup', { name: 'View' }).getByText('Logs').click();
  await expectOnlyText('gnp.exe');

  await app.close();
  const { events } = JSON.parse(fs.readFileSync(netLog, 'utf8'));
  expect(events.flatMap(({ params }) => params?.url ?? params?.host ?? params?.address ?? [])).toEqual([]);
});
