import { setTimeout } from 'node:timers/promises';
import { valueToJson } from '../../electron/common/json/value-json.ts';
import { collectBlocks, mapAttributes } from '../../electron/common/schema/block-values.ts';
import { impliedType } from '../../electron/common/schema/implied-type.ts';
import type { AttributeSchema, BlockSchema } from '../../electron/common/schema/schema.ts';
import { stepSelector } from '../../electron/common/values/path.ts';
import { dynamicType, stringType } from '../../electron/common/values/type.ts';
import {
  isNull,
  isUnknown,
  isWhollyKnown,
  nullValue,
  numberValue,
  objectValue,
  stringValue,
  unknownValue,
  type Value,
} from '../../electron/common/values/value.ts';
import { pack } from '../../electron/plugin/msgpack-wire.ts';
import { passwordDigest } from './planning.ts';
import {
  blockOf,
  decodePrivate,
  encodeIdentity,
  encodePrivate,
  expectIdentity,
  expectPrivate,
  idInIdentity,
} from './resource-type.ts';
import { crash, logged, metaOf, obey, remote, session } from './session.ts';
import { countOf, decode, encode, type Encoded, type Handlers, textOf, withAttributes } from './wire.ts';

/** Such as `computed-2`, so that a test can see in which revision a value was computed. */
function computeAttribute({ nested, type }: AttributeSchema, name: string, revision: number): Value {
  if (!nested) return type.kind === 'number' ? numberValue(revision) : stringValue(`${name}-${revision}`);
  const members = [...nested.block.attributes].map(
    ([key, member]) =>
      [key, member.computed ? computeAttribute(member, key, revision) : nullValue(member.type)] as const,
  );
  return collectBlocks(nested, [['only', objectValue(members)]]);
}

function resolveUnknowns(block: BlockSchema, planned: Value, id: string, meta: string | undefined): Value {
  const revision = remote().countUse(`revision of ${id}`);
  const special = new Map([
    ['id', stringValue(id)],
    ['result', stringValue(`result of ${textOf(planned, 'value') ?? 'nothing'}`)],
    ['region', stringValue(session.region ?? 'default')],
    ['meta', stringValue(meta ?? 'none')],
  ]);
  return mapAttributes(block, planned, (attribute, value, path) => {
    const name = String(path.map(stepSelector).at(-1));
    return isUnknown(value) ? (special.get(name) ?? computeAttribute(attribute, name, revision)) : value;
  });
}

function distort(result: Value, fault: string | undefined): Value {
  if (fault === 'inconsistent') return withAttributes(result, { value: stringValue('not what was planned') });
  return fault === 'unknown' ? withAttributes(result, { result: unknownValue(stringType) }) : result;
}

/** With lists in `data`, nested `size` deep. Spliced in, since our encoder refuses such a value. */
function encodeDeep(result: Value, block: BlockSchema): Encoded {
  const placeholder = stringValue('deep');
  const whole = Buffer.from(encode(withAttributes(result, { data: placeholder }), block).msgpack);
  const old = encode(placeholder, dynamicType).msgpack;
  let [type, value]: unknown[] = ['bool', true];
  for (let level = countOf(result, 'size'); level > 0; level--) [type, value] = [['list', type], [value]];
  const at = whole.indexOf(old);
  const deep = pack([Buffer.from(JSON.stringify(type)), value]);
  return { msgpack: Buffer.concat([whole.subarray(0, at), deep, whole.subarray(at + old.length)]) };
}

/** With these, the remote system is left as it was. */
const WITHOUT_EFFECT = ['error', 'crash'];
/** With these, a delete leaves the object and answers with it. */
const SURVIVING = ['error_with_state', 'hang', 'hang_forever', 'inconsistent'];

export const applyingHandlers: Handlers = {
  applyResourceChange(request) {
    const type = request.typeName;
    const block = blockOf(type);
    const prior = decode(request.priorState, block);
    const planned = decode(request.plannedState, block);
    const config = decode(request.config, block);
    const call = isNull(planned) ? 'delete' : isNull(prior) ? 'create' : 'update';
    const subject = call === 'delete' ? prior : planned;
    const name = textOf(subject, 'name') ?? '';
    const id = textOf(prior, 'id') ?? remote().newId(name);
    const details = {
      type,
      name,
      id,
      private: decodePrivate(request.plannedPrivate).stage,
      identity: idInIdentity(type, request.plannedIdentity),
      meta: metaOf(request.providerMeta),
      passwordDigest: passwordDigest(config),
    };

    const takeEffect = (fault = ''): Value => {
      const nothing = nullValue(impliedType(block));
      if (WITHOUT_EFFECT.includes(fault)) return nothing;
      if (call === 'delete' && !SURVIVING.includes(fault)) {
        remote().remove(id);
        return nothing;
      }
      const result =
        call === 'delete'
          ? withAttributes(prior, { result: stringValue('half deleted') })
          : resolveUnknowns(block, planned, id, details.meta);
      remote().write(id, valueToJson(result, impliedType(block)));
      return fault === 'null' ? nothing : distort(result, fault);
    };

    return logged(call, details, async () => {
      if (!isWhollyKnown(config)) throw new Error('The configuration holds unknown values at apply.');
      if (call === 'delete') {
        // The delete of a replacement gets the private bytes that were planned for its create.
        expectPrivate(type, request.plannedPrivate, ['planned', 'read', 'applied', 'moved']);
      } else {
        expectPrivate(type, request.plannedPrivate, ['planned'], textOf(prior, 'id'));
        expectIdentity(details.identity, textOf(prior, 'id'));
      }
      const result = takeEffect(textOf(subject, `on_${call}`));
      const { fault, diagnostics } = await obey(call, subject);
      if (fault === 'crash_after') crash();
      const delay = countOf(subject, 'delay_ms');
      if (delay > 0) await setTimeout(delay);
      return {
        newState: (fault === 'deep' ? encodeDeep : encode)(result, block),
        private: isNull(result) ? undefined : encodePrivate('applied', id),
        newIdentity: isNull(result) ? undefined : encodeIdentity(type, id),
        legacyTypeSystem: textOf(subject, 'legacy') === 'true',
        diagnostics,
      };
    });
  },
};
