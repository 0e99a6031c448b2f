import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import { expect, test } from 'vitest';
import { Description } from './description.tsx';

const html = (text: string, kind: 'plain' | 'markdown' = 'markdown') =>
  renderToStaticMarkup(createElement(Description, { text, kind }));

test.each([
  ['<img src="https://example.test/a.png" onerror="x()">', '&lt;img src='],
  ['<script>x()</script>', '&lt;script&gt;'],
  ['![A chart](https://example.test/a.png)', '<p>A chart</p>'],
  [
    '[a](javascript:x()) [b](http://example.test) [c](file:///etc) [d](/docs) www.example.test',
    '<p>a b c d www.example.test</p>',
  ],
  ['# Title', '<strong>Title</strong>'],
  ['~> **Note** `code`', '<blockquote>\n<p><strong>Note</strong> <code>code</code>'],
])('%s loads nothing and leads nowhere', (text, expected) => {
  expect(html(text)).toContain(expected);
  expect(html(text)).not.toMatch(/<(img|script|a|link|h1)\b|role="link"/);
});

test('an https link shows its address, and is not one that the page could follow itself', () => {
  const link = html('[docs](https://example.test/docs)');
  expect(link).toMatch(/role="link".*title="https:\/\/example.test\/docs">docs</);
  expect(link).not.toContain('href');
});

test('plain text stays as it is, but for code spans and https links', () => {
  expect(html('*.tf or `a_b` <b>[x](https://example.test)* [y](http://example.test)', 'plain')).toMatch(
    />\*\.tf or <code>a_b<\/code> &lt;b&gt;<span.*role="link".*>x<\/span><\/span>\* \[y\]\(http:\/\/example.test\)</,
  );
});

test("in plain text, a link within the provider's own site is just its words", () => {
  expect(html('See [a](../index.html#b), [c](#d) and [e](/f); x[0](y)', 'plain')).toContain(
    '>See a, c and e; x[0](y)<',
  );
});

test.each(['->', '~>', '!>'])('in plain text, %s at the start of a line makes a callout', (mark) => {
  const shown = html(`${mark} **Note:** one\ntwo\n\nUse ~> 1.0 or a/**/b/**.\n${mark} Last`, 'plain');
  expect(shown.replaceAll(' class="plain-text"', '')).toContain(
    '<blockquote><strong>Note:</strong> one\ntwo</blockquote><p>Use ~&gt; 1.0 or a/**/b/**.</p><blockquote>Last</blockquote>',
  );
});

test('in plain text, a sentence that its source wrapped is whole again, and a list stays one', () => {
  const long = 'word '.repeat(14).trim();
  expect(html(`${long}\ngoes on\n\n${long}:\none thing\nanother thing`, 'plain')).toContain(
    `>${long} goes on\n\n${long}:\none thing\nanother thing<`,
  );
});
