import { type DescField, type DescMessage, ScalarType } from '@bufbuild/protobuf';
import type { CallSchema } from '../../common/calls/call.ts';
import { type Field, type Message, textField, valueField } from '../../common/calls/message.ts';
import type { Method } from '../../common/calls/methods.ts';
import { emptyBlockValue } from '../../common/schema/block-values.ts';
import { nullValue } from '../../common/values/value.ts';
import { NO_BYTES } from '../protobuf-fields.ts';
import { methodOf, type Protocol } from '../protocols.ts';
import { TERRAFORM_VERSION } from '../version.ts';
import { NAMING_FIELDS, slotOf } from './slots.ts';

/** These are null when an object is created, which is where a blank request starts. */
const STARTS_NULL = new Set(['priorState', 'providerMeta']);
const USUAL_COUNT = 100n;

/** A request with every field that it can have but identities, which are sent only where there is one. */
export function blankRequest(
  method: Method,
  typeName: string | undefined,
  protocol: Protocol,
  schema: CallSchema,
): Message {
  const blankValue = (...field: [string, number?]): Field | undefined => {
    const slot = slotOf(
      method,
      typeName,
      field.filter((step) => step !== undefined),
      schema,
    );
    const block = STARTS_NULL.has(field[0]) ? undefined : slot?.block;
    return slot && valueField(block ? emptyBlockValue(block) : nullValue(slot.type));
  };
  const blankScalar = ({ scalar, localName: name }: DescField): Field => {
    if (scalar === ScalarType.BOOL) return { kind: 'flag', flag: name === 'writeOnlyAttributesAllowed' };
    if (scalar === ScalarType.BYTES) return { kind: 'bytes', bytes: NO_BYTES };
    if (scalar !== ScalarType.STRING)
      return { kind: 'integer', integer: name === 'limit' ? USUAL_COUNT : 0n };
    if (name === 'terraformVersion') return textField(TERRAFORM_VERSION);
    return textField(NAMING_FIELDS.some((naming) => naming === name) ? (typeName ?? '') : '');
  };
  const blankField = (field: DescField): Field | undefined => {
    const { localName: name, message } = field;
    if (field.fieldKind === 'list') {
      const parameters = schema.functions.get(typeName ?? '')?.parameters ?? [];
      return { kind: 'list', items: parameters.flatMap((_, index) => blankValue(name, index) ?? []) };
    }
    if (!message) return blankScalar(field);
    if (message.name === 'DynamicValue') return blankValue(name);
    if (message.name === 'ResourceIdentityData' || name === 'sourceIdentity') return undefined;
    if (message.name === 'RawState') return { kind: 'stored', json: '{}', flatmap: new Map() };
    return { kind: 'message', message: blankMessage(message) };
  };
  const blankMessage = ({ fields }: DescMessage): Message =>
    Object.fromEntries(
      fields.map((field) => [field.localName, blankField(field)] as const).filter(([, blank]) => blank),
    );
  return blankMessage(methodOf(protocol, method).input);
}
