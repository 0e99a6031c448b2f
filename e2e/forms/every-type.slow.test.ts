// Renders the window's own form for every type, with its arguments and blocks written.
// An argument or a block that several types share is written in the first of them.
import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import { expect, test, vi } from 'vitest';
import { loadSchema } from '../../electron/catalog/load-schema.ts';
import { outlineOf, parsedFile } from '../../electron/common/forms/outline.ts';
import { emptySource, isArgument, shapeOf, type ValueSchema } from '../../electron/common/forms/shapes.ts';
import { attributeAsBlocks, holdsOne } from '../../electron/common/schema/block-values.ts';
import { blockSchema } from '../../electron/common/schema/build.ts';
import type { BlockSchema } from '../../electron/common/schema/schema.ts';
import { printKey } from '../../electron/common/syntax/print.ts';
import { BlockForm } from '../../renderer/features/workspace/block-form.tsx';
import { temporaryFolder } from '../support/folders.ts';
import { currentProviders, labEnv, providerBinary } from '../support/lab.ts';

// React's development build, Markdown and icons would take most of the time, and decide nothing about a form.
vi.hoisted(() => vi.stubEnv('NODE_ENV', 'production'));
vi.hoisted(() => vi.stubGlobal('navigator', { userAgent: '' }));
vi.mock('react/jsx-dev-runtime', async () => {
  const { jsx, Fragment } = await import('react/jsx-runtime');
  return { jsxDEV: jsx, Fragment };
});
vi.mock('../../renderer/components/description.tsx', () => ({ Description: ({ text }) => text }));
vi.mock(
  'lucide-react',
  () => new Proxy({}, { has: () => true, get: (_, name) => (name === 'then' ? undefined : 'svg') }),
);

type Steps = (string | number)[];

/** Cards are open down to this depth. What lies deeper is rendered as a form of its own. */
const OPEN_DEPTH = 2;

const numbers = new Map<string, number>();
const identities = new WeakMap<object, number>();

/** The same for parts of schemas that differ only in their descriptions. */
function identityOf(part: unknown): string | number {
  if (typeof part !== 'object' || part === null) return String(part);
  let identity = identities.get(part);
  if (identity === undefined) {
    const entries = part instanceof Map || part instanceof Set ? [...part.entries()] : Object.entries(part);
    const key = entries
      .map(([name, inner]) => name !== 'description' && `${name}:${identityOf(inner)}`)
      .join();
    identity = numbers.get(key) ?? numbers.set(key, numbers.size).size - 1;
    identities.set(part, identity);
  }
  return identity;
}

/** Returns the paths of the fields that are written but not rendered. */
function missingFrom(root: BlockSchema, seen: Set<string | number>): string[] {
  const deeper: BlockSchema[] = [];
  const expected: Steps[] = [];
  const isFirst = (identity: string | number) => seen.size < seen.add(identity).size;
  const opens = (schema: BlockSchema, depth: number): boolean => {
    if (!isFirst(identityOf(schema))) return false;
    if (depth > OPEN_DEPTH) deeper.push(schema);
    return depth <= OPEN_DEPTH;
  };
  const value = (schema: ValueSchema, path: Steps, depth: number): string => {
    const shape = shapeOf(schema);
    if (shape.kind === 'object' && !opens({ ...blockSchema({}), attributes: shape.members }, depth))
      return 'null';
    expected.push(path);
    if (shape.kind === 'list') return `[${value(shape.element, [...path, 0], depth)}]`;
    if (shape.kind === 'map') return `{ k = ${value(shape.element, [...path, 'k'], depth)} }`;
    if (shape.kind !== 'object') return emptySource(shape);
    const members = [...shape.members].map(
      ([name, member]) => `${printKey(name)} = ${value(member, [...path, name], depth + 1)}\n`,
    );
    return `{\n${members.join('')}}`;
  };
  const body = ({ attributes, blocks }: BlockSchema, path: Steps, depth: number): string => {
    const nestings = new Map(blocks);
    let text = '';
    for (const [name, attribute] of attributes) {
      const asBlocks = attributeAsBlocks(attribute);
      if (!isArgument(attribute)) continue;
      if (asBlocks) nestings.set(name, asBlocks);
      else if (isFirst(`${name} ${identityOf(attribute)}`))
        text += `${name} = ${value(attribute, [...path, name], depth)}\n`;
    }
    for (const [name, nested] of nestings) {
      if (!opens(nested.block, depth)) continue;
      const own = [...path, name, ...(holdsOne(nested) ? [] : [nested.nesting === 'map' ? 'k' : 0])];
      expected.push(own);
      text += `${name} ${nested.nesting === 'map' ? '"k" ' : ''}{\n${body(nested.block, own, depth + 1)}}\n`;
    }
    return text;
  };

  const file = parsedFile('main.tf', `resource "a_b" "c" {\n${body(root, [], 1)}}\n`);
  expect(file.diagnostics).toEqual([]);
  const props = { entry: outlineOf([file])[0], schema: root, elsewhere: new Set<string>(), problems: [] };
  const html = renderToStaticMarkup(createElement(BlockForm, { ...props, allowsDynamic: true }));
  const rendered = new Set(
    html.match(/(?<= data-path=")[^"]*/g)?.map((mark) => mark.replaceAll('&quot;', '"')),
  );
  const missing = expected.map((path) => JSON.stringify(path)).filter((mark) => !rendered.has(mark));
  // Every value has a control of its own type: none falls back on its source text.
  if (html.includes('aria-pressed="true"')) missing.push('a control');
  return [...missing, ...deeper.flatMap((schema) => missingFrom(schema, seen))];
}

const env = { ...labEnv(), XDG_CACHE_HOME: temporaryFolder() };
const seen = new Set<string | number>();

test.each(currentProviders)('every type of %s has a form with all its fields', async (name) => {
  const { provider, types } = await loadSchema({ path: providerBinary(name), env, cache: false });
  const faults = missingFrom(provider.block, seen);
  for (const table of [types.resource, types.data, types.ephemeral]) {
    for (const type of table.keys())
      faults.push(...missingFrom(table.get(type)!.block, seen).map((path) => `${type} ${path}`));
  }
  expect(faults).toEqual([]);
  expect(types.resource.size + types.data.size).toBeGreaterThan(0);
});
