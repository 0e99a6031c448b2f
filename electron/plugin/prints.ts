import { fromBinary } from '@bufbuild/protobuf';
import { StdioDataSchema } from './generated/plugin_pb.ts';
import type { Peer } from './process/peer.ts';

/** Takes the messages in which a provider passes on its ordinary prints. */
export function printsOf(peer: Peer): (bytes: Buffer) => void {
  const text = new TextDecoder();
  return (bytes) => {
    try {
      peer.noteOutput(text.decode(fromBinary(StdioDataSchema, bytes).data, { stream: true }));
    } catch {
      // A print that cannot be read is no reason to fail a call.
    }
  };
}
