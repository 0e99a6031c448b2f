import { once } from 'node:events';
import { createFileRegistry, fromBinary, ScalarType } from '@bufbuild/protobuf';
import { BinaryReader, BinaryWriter, WireType } from '@bufbuild/protobuf/wire';
import {
  file_google_protobuf_empty,
  file_google_protobuf_timestamp,
  FileDescriptorProtoSchema,
} from '@bufbuild/protobuf/wkt';
import { expect, test } from 'vitest';
import { openChannel } from '../../electron/plugin/streamed-calls.ts';
import { GRPCController, GRPCStdio } from '../../electron/plugin/generated/plugin_pb.ts';
import { Provider as Provider5 } from '../../electron/plugin/generated/tfplugin5_pb.ts';
import { Provider as Provider6 } from '../../electron/plugin/generated/tfplugin6_pb.ts';
import { PluginProcess } from '../../electron/plugin/process/plugin-process.ts';
import { capture } from '../../scripts/setup/commands.ts';
import { temporaryFolder } from '../support/folders.ts';
import { labEnv, providerBinary } from '../support/lab.ts';

const REFLECTION = '/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo';
/** `file_containing_symbol` in the request, and `file_descriptor_response` in the answer. */
const FILE_FIELD = 4;

function firstField(message, wanted) {
  const reader = new BinaryReader(message);
  for (let [number, type] = reader.tag(); number !== wanted; [number, type] = reader.tag()) reader.skip(type);
  return reader.bytes();
}

async function reflect(type, serviceName) {
  const plugin = new PluginProcess({ path: providerBinary(type), cwd: temporaryFolder(), env: labEnv() });
  const channel = openChannel(await plugin.handshake());
  try {
    const call = channel.makeBidiStreamRequest(
      REFLECTION,
      (bytes) => Buffer.from(bytes),
      (bytes) => bytes,
    );
    call.end(new BinaryWriter().tag(FILE_FIELD, WireType.LengthDelimited).string(serviceName).finish());
    const [answer] = await once(call, 'data');
    const file = fromBinary(FileDescriptorProtoSchema, firstField(firstField(answer, FILE_FIELD), 1));
    const imports = [file_google_protobuf_empty, file_google_protobuf_timestamp];
    return createFileRegistry(file, (name) => imports.find(({ proto }) => proto.name === name)).getService(
      serviceName,
    );
  } finally {
    channel.close();
    await plugin.kill();
  }
}

/** One line for each call of the service, and for each field and enum value that a call can reach. */
function facts(service) {
  const lines = new Set();
  const seen = new Set();
  const visit = (type) => {
    if (seen.has(type)) return;
    seen.add(type);
    for (const { name, number } of type.values ?? []) lines.add(`${type.typeName}.${name} = ${number}`);
    for (const field of type.fields ?? []) {
      const held = field.message ?? field.enum;
      const shape = [
        field.fieldKind,
        field.mapKey,
        held?.typeName ?? ScalarType[field.scalar],
        field.presence,
        field.oneof?.name,
      ];
      lines.add(`${type.typeName}.${field.name} = ${field.number}: ${shape.join(' ')}`);
      if (held) visit(held);
    }
  };
  for (const { name, methodKind, input, output } of service.methods) {
    lines.add(`${name}: ${methodKind} ${input.typeName} ${output.typeName}`);
    [input, output].forEach(visit);
  }
  return [...lines].sort((a, b) => a.localeCompare(b));
}

test.each([
  [Provider5.typeName, 'local', Provider5],
  [Provider6.typeName, 'docker', Provider6],
  [GRPCController.typeName, 'local', GRPCController],
  [GRPCStdio.typeName, 'local', GRPCStdio],
])('%s is as the %s provider describes it', async (name, type, ours) => {
  expect(facts(ours)).toEqual(facts(await reflect(type, name)));
});

test('the committed bindings are those of proto/', async () => {
  const folder = temporaryFolder();
  expect(await capture(['npm', 'run', 'generate', '--', '--output', folder], {})).toMatchObject({
    status: 0,
  });
  const generated = 'electron/plugin/generated';
  expect(await capture(['diff', '-r', generated, `${folder}/${generated}`], {})).toMatchObject({
    status: 0,
    stdout: '',
  });
});
