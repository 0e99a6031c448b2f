import { fail } from '../../values/diagnostics.ts';

export type Column = 'type' | 'name' | 'address' | 'provider' | 'id' | 'identity' | `identity.${string}`;

const HEADINGS = new Map<string, Column>([
  ['type', 'type'],
  ['name', 'name'],
  ['address', 'address'],
  ['to', 'address'],
  ['provider', 'provider'],
  ['id', 'id'],
  ['identity', 'identity'],
]);

/** Undefined for a column of the user's own, such as notes. */
export function columnOf(heading: string): Column | undefined {
  const text = heading.trim().toLowerCase();
  const member = /^identity\.(.+)/.exec(text)?.[1];
  if (member !== undefined) return `identity.${member}`;
  return HEADINGS.get(text.replace(/[^\p{L}\p{N}]/gu, '').replace(/^(resource|import|terraform)+/, ''));
}

export function isHeader(cells: readonly string[]): boolean {
  const columns = cells.map(columnOf);
  const namesObject = columns.some((column) => column?.startsWith('id'));
  return namesObject && (columns.includes('type') || columns.includes('address'));
}

/** `where` begins the message if two headings mean the same. */
export function columnsOf(headings: readonly string[], where: string): (Column | undefined)[] {
  const columns = headings.map(columnOf);
  for (const [index, column] of columns.entries()) {
    const first = columns.indexOf(column);
    if (column === undefined || first === index) continue;
    const both = [first, index].map((at) => JSON.stringify(headings[at])).join(' and ');
    fail(`${where} has two columns for the ${column}`, `They are ${both}. Rename or remove one.`);
  }
  return columns;
}
