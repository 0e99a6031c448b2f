import type { DescMethod, MessageInitShape, MessageShape } from '@bufbuild/protobuf';
import * as five from './generated/tfplugin5_pb.ts';
import * as six from './generated/tfplugin6_pb.ts';
import { UnsupportedCallError } from './unsupported.ts';

// Messages have the same field names in both protocols, so those of protocol 6 serve as the types of both.
// The numbers differ, which is why each protocol is encoded by its own descriptors.
type Methods = typeof six.Provider.method;
export type MethodName = keyof Methods;
export type RequestOf<Name extends MethodName> = MessageInitShape<Methods[Name]['input']>;
export type ResponseOf<Name extends MethodName> = MessageShape<Methods[Name]['output']>;

export type Protocol = 5 | 6;

const PROTOCOL_5_METHODS: Partial<Record<MethodName, DescMethod>> = {
  ...five.Provider.method,
  getProviderSchema: five.Provider.method.getSchema,
  validateProviderConfig: five.Provider.method.prepareProviderConfig,
  validateResourceConfig: five.Provider.method.validateResourceTypeConfig,
  validateDataResourceConfig: five.Provider.method.validateDataSourceConfig,
  configureProvider: five.Provider.method.configure,
  stopProvider: five.Provider.method.stop,
};

export function methodOf(protocol: Protocol, name: MethodName): DescMethod {
  const method = protocol === 6 ? six.Provider.method[name] : PROTOCOL_5_METHODS[name];
  if (!method) throw new UnsupportedCallError(`Protocol 5 has no ${six.Provider.method[name].name} call.`);
  return method;
}

export const hasMethod = (protocol: Protocol, name: MethodName): boolean =>
  protocol === 6 || PROTOCOL_5_METHODS[name] !== undefined;
