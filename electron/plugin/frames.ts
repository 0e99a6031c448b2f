/** A flag for compression, and the length. */
const HEADER_BYTES = 5;

/** Gives room for a message, or nothing to end the reading. */
export type Allocate = (length: number) => Buffer | undefined;

export const anyRoom: Allocate = (length) => Buffer.allocUnsafe(length);

export function frame(message: Uint8Array): Buffer {
  const framed = Buffer.allocUnsafe(HEADER_BYTES + message.length);
  framed[0] = 0;
  framed.writeUInt32BE(message.length, 1);
  framed.set(message, HEADER_BYTES);
  return framed;
}

/** Takes a gRPC stream in pieces of any size, and reports each message. Plugins never compress theirs. */
export function frameReader(
  onMessage: (bytes: Buffer) => void,
  allocate: Allocate = anyRoom,
): (chunk: Buffer) => void {
  const header = Buffer.allocUnsafe(HEADER_BYTES);
  let part: Buffer | undefined = header;
  let filled = 0;
  return (chunk) => {
    for (let at = 0; part && (at < chunk.length || filled === part.length);) {
      const copied = chunk.copy(part, filled, at);
      at += copied;
      filled += copied;
      if (filled < part.length) return;
      if (part !== header) onMessage(part);
      part = part === header ? allocate(header.readUInt32BE(1)) : header;
      filled = 0;
    }
  };
}
