// A provider's schema in the format of `tofu providers schema -json`, which leaves out all that is empty or false.
import { formatProviderAddress, type ProviderAddress } from '../common/addresses/provider.ts';
import { type Json, jsonObject } from '../common/json/json.ts';
import { typeToJson } from '../common/json/type-json.ts';
import type {
  AttributeSchema,
  BlockSchema,
  FunctionParameter,
  FunctionSchema,
  Nested,
  ProviderSchema,
  Schema,
  SchemaTable,
} from '../common/schema/schema.ts';
import { compareText } from '../common/values/text.ts';

function tableJson<Entry>(
  table: SchemaTable<Entry>,
  toJson: (entry: Entry) => Json,
  only?: string,
): Json | undefined {
  const json = new Map<string, Json>();
  for (const name of only === undefined ? [...table.keys()].sort(compareText) : [only]) {
    const entry = table.get(name);
    if (entry !== undefined) json.set(name, toJson(entry));
  }
  return json.size > 0 ? json : undefined;
}

function attributeJson(attribute: AttributeSchema): Json {
  const { nested } = attribute;
  return jsonObject({
    type: nested ? undefined : typeToJson(attribute.type),
    nested_type:
      nested &&
      jsonObject({
        attributes: tableJson(nested.block.attributes, attributeJson),
        nesting_mode: nested.nesting,
      }),
    description: attribute.description || undefined,
    description_kind: attribute.descriptionKind,
    deprecated: attribute.deprecated || undefined,
    required: attribute.required || undefined,
    optional: attribute.optional || undefined,
    computed: attribute.computed || undefined,
    sensitive: attribute.sensitive || undefined,
    write_only: attribute.writeOnly || undefined,
  });
}

function blockTypeJson({ nesting, block, minItems, maxItems }: Nested): Json {
  return jsonObject({
    nesting_mode: nesting,
    block: blockJson(block),
    min_items: minItems || undefined,
    max_items: maxItems || undefined,
  });
}

function blockJson(block: BlockSchema): Json {
  return jsonObject({
    attributes: tableJson(block.attributes, attributeJson),
    block_types: tableJson(block.blocks, blockTypeJson),
    description: block.description || undefined,
    description_kind: block.descriptionKind,
    deprecated: block.deprecated || undefined,
  });
}

const schemaJson = ({ version, block }: Schema): Json => jsonObject({ version, block: blockJson(block) });

function parameterJson({ name, description, type, allowNull }: FunctionParameter): Json {
  return jsonObject({ name, description, type: typeToJson(type), is_nullable: allowNull || undefined });
}

function functionJson({
  description,
  summary,
  returnType,
  parameters,
  variadicParameter,
}: FunctionSchema): Json {
  return jsonObject({
    description,
    summary,
    return_type: typeToJson(returnType),
    parameters: parameters.length > 0 ? parameters.map(parameterJson) : undefined,
    variadic_parameter: variadicParameter && parameterJson(variadicParameter),
  });
}

/** The names that the format has a place for. It has none for list resources, actions and state stores. */
export function namesInSchemaJson({ types, functions }: ProviderSchema): string[] {
  return [types.resource, types.data, types.ephemeral, functions].flatMap((table) => [...table.keys()]);
}

/** Given a name, only the types and the function of that name are decoded and included. */
export function providerSchemaJson(address: ProviderAddress, schema: ProviderSchema, only?: string): Json {
  const provider = jsonObject({
    provider: only === undefined ? schemaJson(schema.provider) : undefined,
    resource_schemas: tableJson(schema.types.resource, schemaJson, only),
    data_source_schemas: tableJson(schema.types.data, schemaJson, only),
    ephemeral_resource_schemas: tableJson(schema.types.ephemeral, schemaJson, only),
    functions: tableJson(schema.functions, functionJson, only),
  });
  return jsonObject({
    format_version: '1.0',
    provider_schemas: new Map([[formatProviderAddress(address), provider]]),
  });
}
