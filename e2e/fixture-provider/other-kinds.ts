// The data source, ephemeral resource, functions, list resource and action.
import { setTimeout } from 'node:timers/promises';
import { timestampFromMs } from '@bufbuild/protobuf/wkt';
import { emptyBlockValue } from '../../electron/common/schema/block-values.ts';
import type { BlockSchema } from '../../electron/common/schema/schema.ts';
import { dynamicType, stringType } from '../../electron/common/values/type.ts';
import {
  attributeOf,
  boolValue,
  isWhollyKnown,
  stringValue,
  type Value,
} from '../../electron/common/values/value.ts';
import type { DynamicValue } from '../../electron/plugin/generated/tfplugin6_pb.ts';
import { storedText } from './reading.ts';
import { blockOf, encodeIdentity, overlay } from './resource-type.ts';
import { leaseBlock, listBlock, lookupBlock, notifyBlock } from './schemas.ts';
import { logged, metaOf, obey, remote } from './session.ts';
import {
  countOf,
  decode,
  encode,
  type Handlers,
  type ResponseOf,
  textOf,
  textOrNull,
  withAttributes,
} from './wire.ts';

/** A validation that only asks whether the configuration has the block's type. */
export function acceptAny(block: BlockSchema): (request: { config?: DynamicValue }) => Record<string, never> {
  return ({ config }) => {
    decode(config, block);
    return {};
  };
}

function decodeKnown(encoded: DynamicValue | undefined, block: BlockSchema): Value {
  const config = decode(encoded, block);
  if (!isWhollyKnown(config)) throw new Error('The configuration holds unknown values.');
  return config;
}

interface Lease {
  readonly name: string;
  readonly renewMs: number;
  readonly renewals: number;
}

/** The private bytes last handed out for each open lease. */
const openLeases: string[] = [];

function grant(lease: Lease): Pick<ResponseOf<'renewEphemeralResource'>, 'private' | 'renewAt'> {
  const text = JSON.stringify(lease);
  openLeases.push(text);
  const renewAt = lease.renewMs > 0 ? timestampFromMs(Date.now() + lease.renewMs) : undefined;
  return { private: Buffer.from(text), renewAt };
}

function redeem(bytes: Uint8Array | undefined): Lease {
  const text = Buffer.from(bytes ?? []).toString();
  if (!openLeases.includes(text)) throw new Error('These are not the latest private bytes of an open lease.');
  openLeases.splice(openLeases.indexOf(text), 1);
  return JSON.parse(text) as Lease;
}

export const otherHandlers: Handlers = {
  validateDataResourceConfig: acceptAny(lookupBlock),
  validateEphemeralResourceConfig: acceptAny(leaseBlock),
  validateListResourceConfig: acceptAny(listBlock),
  validateActionConfig: acceptAny(notifyBlock),
  planAction: acceptAny(notifyBlock),

  readDataSource({ typeName: type, config: encoded, providerMeta }) {
    const config = decodeKnown(encoded, lookupBlock);
    const [name, meta] = [textOf(config, 'name'), metaOf(providerMeta)];
    return logged('read_data', { type, name, meta }, async () => {
      const { diagnostics } = await obey('read', config);
      await setTimeout(countOf(config, 'delay_ms'));
      const objects = remote()
        .ids()
        .map((id) => remote().read(id));
      const found = objects.findLast((object) => storedText(object, 'name') === name);
      const state = withAttributes(config, {
        found: boolValue(found !== undefined),
        id: textOrNull(storedText(found, 'id')),
        value: textOrNull(storedText(found, 'value')),
        output: attributeOf(config, 'input'),
        meta: textOrNull(meta),
      });
      return { state: encode(state, lookupBlock), diagnostics };
    });
  },

  openEphemeralResource({ typeName: type, config: encoded }) {
    const config = decodeKnown(encoded, leaseBlock);
    const name = textOf(config, 'name') ?? '';
    return logged('open', { type, name }, async () => {
      const { failed, diagnostics } = await obey('open', config);
      if (failed) return { diagnostics };
      const token = stringValue(`token-${name}-${remote().countUse(`lease ${name}`)}`);
      const result = encode(withAttributes(config, { token }), leaseBlock);
      return { result, diagnostics, ...grant({ name, renewMs: countOf(config, 'renew_ms'), renewals: 0 }) };
    });
  },

  renewEphemeralResource({ typeName: type, private: bytes }) {
    const lease = redeem(bytes);
    return logged('renew', { type, name: lease.name }, () =>
      grant({ ...lease, renewals: lease.renewals + 1 }),
    );
  },

  closeEphemeralResource({ typeName: type, private: bytes }) {
    return logged('close', { type, name: redeem(bytes).name }, () => ({}));
  },

  callFunction({ name, arguments: encoded }) {
    return logged('function', { name }, () => {
      if (name === 'echo') return { result: encode(decode(encoded[0], dynamicType), dynamicType) };
      if (name !== 'join') return { error: { text: `There is no function ${name}.` } };
      const texts = encoded
        .map((item) => decode(item, stringType))
        .map((text) => ('value' in text ? text.value : ''));
      const empty = texts.indexOf('');
      if (empty >= 0) return { error: { text: 'It must not be empty.', functionArgument: BigInt(empty) } };
      const [separator, ...parts] = texts.filter((text) => typeof text === 'string');
      return { result: encode(stringValue(parts.join(separator)), stringType) };
    });
  },

  // Like the Plugin Framework, it leaves the limit to the client.
  async *listResource({ typeName: type, config, includeResourceObject }) {
    const block = blockOf(type);
    const filter = decode(config, listBlock);
    const prefix = textOf(filter, 'prefix') ?? '';
    for (const id of await logged('list', { type, name: prefix }, () => remote().ids())) {
      const stored = remote().read(id);
      const displayName = storedText(stored, 'name');
      if (!stored || !displayName?.startsWith(prefix)) continue;
      const object = includeResourceObject
        ? encode(overlay(block, emptyBlockValue(block), stored), block)
        : undefined;
      yield { identity: encodeIdentity(type, id), displayName, resourceObject: object };
    }
    const { diagnostics } = await obey('list', filter);
    if (diagnostics.length > 0) yield { diagnostic: diagnostics };
  },

  async *invokeAction({ actionType: type, config: encoded }) {
    const config = decodeKnown(encoded, notifyBlock);
    for (let step = 1; step <= countOf(config, 'steps'); step++) {
      yield { type: { case: 'progress', value: { message: `step ${step}` } } };
    }
    const details = { type, name: textOf(config, 'name') };
    const { fault, diagnostics } = await logged('invoke', details, () => obey('invoke', config));
    if (fault !== 'incomplete') yield { type: { case: 'completed', value: { diagnostics } } };
  },
};
