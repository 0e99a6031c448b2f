import { parseJson } from '../common/json/parse.ts';
import { typeFromJson } from '../common/json/type-json.ts';
import { blockSchema } from '../common/schema/build.ts';
import { nestedAttributeType } from '../common/schema/implied-type.ts';
import type {
  AttributeSchema,
  BlockSchema,
  Described,
  FunctionParameter,
  FunctionSchema,
  IdentityAttribute,
  IdentitySchema,
  Nested,
  Nesting,
  Schema,
  ServerCapabilities,
} from '../common/schema/schema.ts';
import { sortedEntries } from '../common/values/text.ts';
import { dynamicType, type Type } from '../common/values/type.ts';
import { Fields } from './protobuf-fields.ts';
import type { Protocol } from './protocols.ts';
import {
  ACTION,
  ATTRIBUTE,
  BLOCK,
  CAPABILITIES,
  FUNCTION,
  IDENTITY,
  IDENTITY_ATTRIBUTE,
  NESTED_BLOCK,
  OBJECT,
  PARAMETER,
  RETURN,
  SCHEMA,
} from './schema-fields.ts';

/** By their numbers, which blocks and nested attributes share. */
const NESTINGS: readonly (Nesting | undefined)[] = [undefined, 'single', 'list', 'set', 'map', 'group'];
const MARKDOWN = 1;
/** Of blocks and nested attributes together. aws goes 15 deep. */
const MAX_DEPTH = 100;

/** Nearly all attributes have one of a dozen types, whose texts are no longer than this. */
const SHORT_TYPE_LENGTH = 20;
const shortTypes = new Map<string, Type>();

function typeFrom(text: string): Type {
  const type = shortTypes.get(text) ?? typeFromJson(parseJson(text));
  if (text.length <= SHORT_TYPE_LENGTH) shortTypes.set(text, type);
  return type;
}

function described(fields: Fields, at: Record<keyof Described, number>): Described {
  return {
    description: fields.text(at.description),
    descriptionKind: fields.number(at.descriptionKind) === MARKDOWN ? 'markdown' : 'plain',
  };
}

function nestedFrom(holder: Fields, at: typeof OBJECT | typeof NESTED_BLOCK, block: BlockSchema): Nested {
  const nesting = NESTINGS[holder.number(at.nesting)];
  if (!nesting) throw new RangeError(`${holder.number(at.nesting)} is not a nesting mode`);
  return { nesting, block, minItems: holder.number(at.minItems), maxItems: holder.number(at.maxItems) };
}

function deeper(depth: number): number {
  if (depth >= MAX_DEPTH) throw new RangeError(`it is nested more than ${MAX_DEPTH} deep`);
  return depth + 1;
}

function nestedAttributeFrom(bytes: Uint8Array, depth: number): Nested {
  const object = new Fields(bytes);
  const attributes = attributesFrom(object.repeated(OBJECT.attributes), 6, depth);
  return nestedFrom(object, OBJECT, { ...blockSchema({}), attributes });
}

function attributeFrom(bytes: Uint8Array, protocol: Protocol, depth: number): [string, AttributeSchema] {
  const fields = new Fields(bytes);
  const at = ATTRIBUTE[protocol];
  const object = protocol === 6 ? fields.optional(ATTRIBUTE[6].nestedType) : undefined;
  const nested = object && nestedAttributeFrom(object, deeper(depth));
  const { description, descriptionKind } = described(fields, at);
  const flat = {
    type: nested ? nestedAttributeType(nested) : typeFrom(fields.text(at.type)),
    required: fields.flag(at.required),
    optional: fields.flag(at.optional),
    computed: fields.flag(at.computed),
    sensitive: fields.flag(at.sensitive),
    writeOnly: fields.flag(at.writeOnly),
    description,
    descriptionKind,
    deprecated: fields.flag(at.deprecated),
    deprecationMessage: fields.text(at.deprecationMessage),
  };
  return [fields.text(at.name), nested ? { ...flat, nested } : flat];
}

function attributesFrom(
  attributes: readonly Uint8Array[],
  protocol: Protocol,
  depth: number,
): Map<string, AttributeSchema> {
  return new Map(sortedEntries(attributes.map((bytes) => attributeFrom(bytes, protocol, depth))));
}

/**
 * A provider writes a recursive schema out level by level, with the same blocks thousands of times over.
 * Each distinct block is decoded once, and shared.
 */
function blockFrom(
  bytes: Uint8Array,
  protocol: Protocol,
  seen: Map<string, BlockSchema>,
  depth = 0,
): BlockSchema {
  const fields = new Fields(bytes);
  const children = fields.repeated(BLOCK.blockTypes).map((encoded) => {
    const holder = new Fields(encoded);
    const child = holder.bytes(NESTED_BLOCK.block);
    const key = Buffer.from(child.buffer, child.byteOffset, child.length).toString('latin1');
    const block = seen.get(key) ?? blockFrom(child, protocol, seen, deeper(depth));
    seen.set(key, block);
    return [holder.text(NESTED_BLOCK.typeName), nestedFrom(holder, NESTED_BLOCK, block)] as const;
  });
  return {
    attributes: attributesFrom(fields.repeated(BLOCK.attributes), protocol, depth),
    blocks: new Map(sortedEntries(children)),
    ...described(fields, BLOCK),
    deprecated: fields.flag(BLOCK.deprecated),
    deprecationMessage: fields.text(BLOCK.deprecationMessage),
  };
}

export function schemaFrom(bytes: Uint8Array, protocol: Protocol): Schema {
  const fields = new Fields(bytes);
  return {
    version: fields.number(SCHEMA.version),
    block: blockFrom(fields.bytes(SCHEMA.block), protocol, new Map()),
  };
}

export const hasBlock = (schema: Uint8Array): boolean =>
  new Fields(schema).optional(SCHEMA.block) !== undefined;

export function actionFrom(bytes: Uint8Array, protocol: Protocol): Schema {
  return schemaFrom(new Fields(bytes).bytes(ACTION.schema), protocol);
}

function identityAttributeFrom(bytes: Uint8Array): [string, IdentityAttribute] {
  const fields = new Fields(bytes);
  const attribute = {
    type: typeFrom(fields.text(IDENTITY_ATTRIBUTE.type)),
    description: fields.text(IDENTITY_ATTRIBUTE.description),
    requiredForImport: fields.flag(IDENTITY_ATTRIBUTE.requiredForImport),
    optionalForImport: fields.flag(IDENTITY_ATTRIBUTE.optionalForImport),
  };
  return [fields.text(IDENTITY_ATTRIBUTE.name), attribute];
}

export function identitySchemaFrom(bytes: Uint8Array): IdentitySchema {
  const fields = new Fields(bytes);
  const attributes = fields.repeated(IDENTITY.identityAttributes).map(identityAttributeFrom);
  return { version: fields.number(IDENTITY.version), attributes: new Map(sortedEntries(attributes)) };
}

function parameterFrom(bytes: Uint8Array): FunctionParameter {
  const fields = new Fields(bytes);
  return {
    name: fields.text(PARAMETER.name),
    type: typeFrom(fields.text(PARAMETER.type)),
    allowNull: fields.flag(PARAMETER.allowNullValue),
    allowUnknown: fields.flag(PARAMETER.allowUnknownValues),
    ...described(fields, PARAMETER),
  };
}

export function functionFrom(bytes: Uint8Array): FunctionSchema {
  const fields = new Fields(bytes);
  const [variadic, result] = [fields.optional(FUNCTION.variadicParameter), fields.optional(FUNCTION.return)];
  return {
    ...described(fields, FUNCTION),
    summary: fields.text(FUNCTION.summary),
    deprecationMessage: fields.text(FUNCTION.deprecationMessage),
    parameters: fields.repeated(FUNCTION.parameters).map(parameterFrom),
    ...(variadic && { variadicParameter: parameterFrom(variadic) }),
    returnType: result ? typeFrom(new Fields(result).text(RETURN.type)) : dynamicType,
  };
}

export function capabilitiesFrom(bytes: Uint8Array): ServerCapabilities {
  const fields = new Fields(bytes);
  return {
    planDestroy: fields.flag(CAPABILITIES.planDestroy),
    schemaCallOptional: fields.flag(CAPABILITIES.getProviderSchemaOptional),
    moveResourceState: fields.flag(CAPABILITIES.moveResourceState),
    generateResourceConfig: fields.flag(CAPABILITIES.generateResourceConfig),
  };
}
