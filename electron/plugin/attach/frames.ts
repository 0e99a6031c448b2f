/** A flag for compression, and the length. */
const HEADER_BYTES = 5;

/** What gRPC sends for a message without fields. */
export const EMPTY_FRAME = Buffer.alloc(HEADER_BYTES);

/** Takes a gRPC stream in pieces of any size, and reports each message. Plugins never compress theirs. */
export function frameReader(onMessage: (bytes: Buffer) => void): (chunk: Buffer) => void {
  let part = Buffer.alloc(HEADER_BYTES);
  let isHeader = true;
  let filled = 0;
  return (chunk) => {
    for (let at = 0; at < chunk.length || filled === part.length;) {
      const copied = chunk.copy(part, filled, at);
      at += copied;
      filled += copied;
      if (filled < part.length) return;
      if (!isHeader) onMessage(part);
      part = Buffer.alloc(isHeader ? part.readUInt32BE(1) : HEADER_BYTES);
      [isHeader, filled] = [!isHeader, 0];
    }
  };
}
