// Calls that stream go through the gRPC library, which paces them. Most runs make none, and never load it.
import { PassThrough } from 'node:stream';
import { Client, credentials } from '@grpc/grpc-js';
import { contextTrusting, WINDOW_BYTES } from './channel.ts';
import { type Cancellable, MAX_ANSWER_BYTES, type Reply } from './direct-calls.ts';
import type { Handshake } from './process/handshake.ts';
import type { CallFailure } from './status.ts';

const asBuffer = (bytes: Uint8Array): Buffer => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
const asIs = (bytes: Buffer): Buffer => bytes;

export function openChannel({ network, address, certificate }: Handshake): Client {
  const trust =
    certificate === undefined
      ? credentials.createInsecure()
      : credentials.createFromSecureContext(contextTrusting(certificate));
  return new Client(network === 'unix' ? `unix:${address}` : address, trust, {
    'grpc.ssl_target_name_override': 'localhost',
    'grpc.default_authority': 'localhost',
    'grpc.enable_http_proxy': 0,
    'grpc.max_receive_message_length': MAX_ANSWER_BYTES,
    'grpc.max_send_message_length': -1,
    'grpc-node.flow_control_window': WINDOW_BYTES,
    // An action must never be invoked twice.
    'grpc.enable_retries': 0,
    'grpc.enable_channelz': 0,
    'grpc.use_local_subchannel_pool': 1,
    'grpc.service_config_disable_resolution': 1,
  });
}

export interface Receiving extends Cancellable {
  /** They end after a failure too, so those that came before it are still delivered. */
  readonly events: AsyncIterable<Buffer>;
  failure: CallFailure | undefined;
}

export class StreamedCalls {
  readonly #client: Client;

  constructor(handshake: Handshake) {
    this.#client = openChannel(handshake);
  }

  upload(path: string, requests: readonly Uint8Array[], reply: Reply): Cancellable {
    const call = this.#client.makeClientStreamRequest(path, asBuffer, asIs, reply);
    for (const request of requests) call.write(request);
    return call.end();
  }

  receive(path: string, request: Uint8Array): Receiving {
    const call = this.#client.makeServerStreamRequest(path, asBuffer, asIs, request);
    const receiving: Receiving = {
      events: call.pipe(new PassThrough({ objectMode: true })),
      failure: undefined,
      cancel: () => call.cancel(),
    };
    call.on('error', (error: CallFailure & Error) => (receiving.failure = error));
    return receiving;
  }

  close(): void {
    this.#client.close();
  }
}
