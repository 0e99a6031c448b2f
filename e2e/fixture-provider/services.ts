import { create, type DescMessage, type DescMethod, fromBinary, toBinary } from '@bufbuild/protobuf';
import {
  type sendUnaryData,
  type Server,
  type ServerReadableStream,
  type ServerUnaryCall,
  type ServerWritableStream,
  type UntypedHandleCall,
} from '@grpc/grpc-js';
import { messageOf } from '../../electron/common/values/diagnostics.ts';
import { GRPCController, GRPCStdio, StdioData_Channel } from '../../electron/plugin/generated/plugin_pb.ts';
import { Provider as Provider5 } from '../../electron/plugin/generated/tfplugin5_pb.ts';
import {
  type ClientCapabilities,
  Deferred_Reason,
  Provider as Provider6,
} from '../../electron/plugin/generated/tfplugin6_pb.ts';
import { applyingHandlers } from './applying.ts';
import { generatedTypes } from './generated-types.ts';
import { otherHandlers } from './other-kinds.ts';
import { planningHandlers } from './planning.ts';
import { providerHandlers } from './provider.ts';
import { readingHandlers } from './reading.ts';
import { events, session } from './session.ts';
import { settings } from './settings.ts';
import { stateStoreHandlers } from './state-store.ts';
import { problem } from './wire.ts';

type Fields = Record<string, unknown>;
type Handler = (request: unknown) => unknown;

const handlers = new Map(
  Object.entries({
    ...providerHandlers,
    ...planningHandlers,
    ...applyingHandlers,
    ...readingHandlers,
    ...otherHandlers,
    ...stateStoreHandlers,
  }) as [string, Handler][],
);

const NAMES_IN_PROTOCOL_5 = new Map([
  ['GetProviderSchema', 'GetSchema'],
  ['ValidateProviderConfig', 'PrepareProviderConfig'],
  ['ValidateResourceConfig', 'ValidateResourceTypeConfig'],
  ['ValidateDataResourceConfig', 'ValidateDataSourceConfig'],
  ['ConfigureProvider', 'Configure'],
  ['StopProvider', 'Stop'],
]);

function register(
  server: Server,
  method: DescMethod,
  handle: UntypedHandleCall,
  input: DescMessage = method.input,
): void {
  const kinds = {
    unary: 'unary',
    server_streaming: 'serverStream',
    client_streaming: 'clientStream',
    bidi_streaming: 'bidi',
  };
  server.register(
    `/${method.parent.typeName}/${method.name}`,
    handle,
    (fields: Fields) => {
      const bytes = toBinary(method.output, create(method.output, fields));
      // Two encoded messages, one after the other, read as one.
      return Buffer.concat('resourceSchemas' in fields ? [bytes, ...generatedTypes()] : [bytes]);
    },
    (bytes) => fromBinary(input, bytes),
    kinds[method.methodKind],
  );
}

async function answer(handler: Handler, request: unknown): Promise<unknown> {
  try {
    const response = await handler(request);
    const { clientCapabilities } = request as { clientCapabilities?: ClientCapabilities };
    if (!session.defers || !clientCapabilities?.deferralAllowed) return response;
    return { ...(response as Fields), deferred: { reason: Deferred_Reason.PROVIDER_CONFIG_UNKNOWN } };
  } catch (error) {
    const text = messageOf(error);
    // Of these two, each response has one field and ignores the other.
    return { diagnostics: [problem('The fixture rejects the call', text)], error: { text } };
  }
}

function adapt({ methodKind }: DescMethod, handler: Handler): UntypedHandleCall {
  if (methodKind === 'server_streaming') {
    return (call: ServerWritableStream<unknown, unknown>) => {
      const send = async (): Promise<void> => {
        for await (const event of handler(call.request) as AsyncIterable<unknown>) call.write(event);
        call.end();
      };
      send().catch((error: unknown) => call.emit('error', error));
    };
  }
  return (
    call: ServerUnaryCall<unknown, unknown> | ServerReadableStream<unknown, unknown>,
    reply: sendUnaryData<unknown>,
  ) => {
    const request = 'request' in call ? Promise.resolve(call.request) : call.toArray();
    request.then(async (received) => reply(null, await answer(handler, received))).catch(reply);
  };
}

export function addServices(server: Server, shutDown: () => void): void {
  for (const method6 of Provider6.methods) {
    const name5 = NAMES_IN_PROTOCOL_5.get(method6.name) ?? method6.name;
    const method = settings.protocol === 6 ? method6 : Provider5.methods.find(({ name }) => name === name5);
    const handler = handlers.get(method6.localName);
    if (method && handler) register(server, method, adapt(method, handler), method6.input);
  }
  register(server, GRPCController.method.shutdown, (_: unknown, reply: sendUnaryData<Fields>) => {
    reply(null, {});
    setTimeout(shutDown, 5);
  });
  register(server, GRPCStdio.method.streamStdio, (call: ServerWritableStream<unknown, Fields>) => {
    events.on('print', (text) => call.write({ channel: StdioData_Channel.STDOUT, data: Buffer.from(text) }));
  });
}
