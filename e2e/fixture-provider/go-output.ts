// What a provider written in Go prints: log lines and panics.
import { randomUUID } from 'node:crypto';
import fs from 'node:fs';

const RPC_NAMES = new Map([
  ['configure', 'ConfigureProvider'],
  ['validate', 'ValidateResourceConfig'],
  ['plan', 'PlanResourceChange'],
  ['plan_destroy', 'PlanResourceChange'],
  ['create', 'ApplyResourceChange'],
  ['update', 'ApplyResourceChange'],
  ['delete', 'ApplyResourceChange'],
  ['read', 'ReadResource'],
  ['read_data', 'ReadDataSource'],
  ['open', 'OpenEphemeralResource'],
  ['list', 'ListResource'],
  ['invoke', 'InvokeAction'],
]);

/** As the call log names them. */
export interface RunningCall {
  readonly call: string;
  readonly type?: string;
}

export function writeLogLine({ call, type }: RunningCall, message: string): void {
  const line = {
    '@level': 'debug',
    '@message': message,
    '@module': 'fixture',
    '@timestamp': new Date().toISOString(),
    tf_rpc: RPC_NAMES.get(call),
    tf_req_id: randomUUID(),
    [call === 'read_data' ? 'tf_data_source_type' : 'tf_resource_type']: type,
  };
  fs.writeSync(2, `${JSON.stringify(line)}\n`);
}

export function panic({ call }: RunningCall, message: string): never {
  const library = 'github.com/hashicorp/terraform-plugin-go';
  const frames = [
    `example.test/fixture/internal/provider.(*thing).${call}(0xc000010000)`,
    '\t/src/fixture/internal/provider/thing.go:42 +0x1d',
    `${library}/tfprotov6/internal/tfplugin6._Provider_${RPC_NAMES.get(call)}_Handler({0x1, 0x2})`,
    `\t${library}@v0.29.0/tfprotov6/internal/tfplugin6/tfplugin6_grpc.pb.go:500 +0x1a6`,
  ];
  fs.writeSync(2, `panic: ${message}\n\ngoroutine 1 [running]:\n${frames.join('\n')}\n`);
  process.exit(2);
}
