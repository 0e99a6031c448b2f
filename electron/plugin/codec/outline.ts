import type { DescMethod } from '@bufbuild/protobuf';
import { type Method, METHODS } from '../../common/calls/methods.ts';
import { hasMethod, methodOf, type Protocol } from '../protocols.ts';

export const pathOf = (method: DescMethod): string => `/${method.parent.typeName}/${method.name}`;

/** The call behind a gRPC path such as `/tfplugin5.Provider/Configure`. */
export function methodAtPath(path: string): { method: Method; protocol: Protocol } | undefined {
  const protocol = path.startsWith('/tfplugin5.') ? 5 : 6;
  const method = METHODS.find(
    (name) => hasMethod(protocol, name) && pathOf(methodOf(protocol, name)) === path,
  );
  return method && { method, protocol };
}
