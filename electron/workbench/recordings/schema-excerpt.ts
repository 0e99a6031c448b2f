// The parts of a provider's schema that a recording needs to be read without the provider.
import type { CallSchema } from '../../common/calls/call.ts';
import type { SchemaNeed } from '../../plugin/codec/slots.ts';
import { type Part, partOf, type SchemaLayout } from '../../plugin/schema-layout.ts';
import { type IndexedSchema, schemaInMemory } from '../../plugin/schema-tables.ts';
import { type ItemOf, TABLES } from './format.ts';

type Excerpt = Pick<ItemOf<'schema'>, 'protocol' | 'parts'>;

export const isIndexed = (schema: CallSchema | undefined): schema is IndexedSchema =>
  schema !== undefined && 'layout' in schema;

export const needKey = ({ table, name }: SchemaNeed): string => `${table} ${name}`;

export function excerptOf({ bytes, layout }: IndexedSchema, needs: ReadonlySet<string>): Excerpt {
  const parts = TABLES.flatMap((table) =>
    layout[table]
      .filter(([name]) => table === 'whole' || needs.has(needKey({ table, name })))
      .map((part): Excerpt['parts'][number] => [
        table,
        part[0],
        Buffer.from(partOf(bytes, part)).toString('base64'),
      ]),
  );
  return { protocol: bytes.protocol, parts };
}

export function schemaOfExcerpt({ protocol, parts }: Excerpt): IndexedSchema {
  const layout = Object.fromEntries(TABLES.map((table) => [table, [] as Part[]]));
  let length = 0;
  const pieces = parts.map(([table, name, text]) => {
    const piece = Buffer.from(text, 'base64');
    layout[table]?.push([name, length, piece.length]);
    length += piece.length;
    return piece;
  });
  const bytes = { protocol, schemas: Buffer.concat(pieces), identities: new Uint8Array() };
  return schemaInMemory(bytes, layout as unknown as SchemaLayout);
}
