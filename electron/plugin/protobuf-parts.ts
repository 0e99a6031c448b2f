// Takes protobuf messages apart without decoding them.
import type { DescField } from '@bufbuild/protobuf';
import { BinaryReader, WireType } from '@bufbuild/protobuf/wire';

type Field = Pick<DescField, 'number'>;

export const NO_BYTES: Uint8Array = new Uint8Array();

/** The nested messages, strings and bytes of a message, by their field. */
export function split(message: Uint8Array): (field: Field) => Uint8Array[] {
  const fields = new Map<number, Uint8Array[]>();
  for (const reader = new BinaryReader(message); reader.pos < reader.len;) {
    const [number, wireType] = reader.tag();
    if (!fields.has(number)) fields.set(number, []);
    if (wireType === WireType.LengthDelimited) fields.get(number)?.push(reader.bytes());
    else reader.skip(wireType, number);
  }
  return ({ number }) => fields.get(number) ?? [];
}

/** The nested messages of one field, and the message without them. */
export function extract(message: Uint8Array, field: Field): [nested: Uint8Array[], rest: Uint8Array] {
  const nested: Uint8Array[] = [];
  const rest: Uint8Array[] = [];
  for (const reader = new BinaryReader(message); reader.pos < reader.len;) {
    const start = reader.pos;
    const [number, wireType] = reader.tag();
    if (number === field.number) nested.push(reader.bytes());
    else {
      reader.skip(wireType, number);
      rest.push(message.subarray(start, reader.pos));
    }
  }
  return [nested, Buffer.concat(rest)];
}
