import fc from 'fast-check';
import { expect, test } from 'vitest';
import { frameReader } from './frames.ts';

test('messages come out whole, however the stream is cut', () => {
  const property = fc.property(
    fc.array(fc.uint8Array()),
    fc.integer({ min: 1, max: 20 }),
    (messages, size) => {
      const stream = Buffer.concat(
        messages.flatMap((bytes) => [Uint8Array.of(0, 0, 0, 0, bytes.length), bytes]),
      );
      const heard: Uint8Array[] = [];
      const read = frameReader((bytes) => heard.push(new Uint8Array(bytes)));
      for (let at = 0; at < stream.length; at += size) read(stream.subarray(at, at + size));
      expect(heard).toEqual(messages);
    },
  );
  fc.assert(property, { seed: 1 });
});
