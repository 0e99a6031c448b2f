/** The notation of `tofu providers schema -json`: `'string'`, `['list', 'number']`. */
export type TypeDescription =
  | 'string'
  | 'number'
  | 'bool'
  | 'dynamic'
  | ['list' | 'set' | 'map', TypeDescription]
  | ['tuple', TypeDescription[]]
  | ['object', { [name: string]: TypeDescription }, string[]?];

interface Described {
  description: string;
  descriptionKind: 'plain' | 'markdown';
}

interface Documented extends Described {
  deprecated: boolean;
  deprecationMessage: string;
}

type Nesting = {
  nesting: 'single' | 'group' | 'list' | 'set' | 'map';
  /** Zero means no limit. */
  minItems: number;
  maxItems: number;
};

export interface AttributeSchema extends Documented {
  type: TypeDescription;
  /** The flags of the members, where the provider gives them. */
  nestedType?: Nesting & { attributes: Record<string, AttributeSchema> };
  required: boolean;
  optional: boolean;
  computed: boolean;
  sensitive: boolean;
  writeOnly: boolean;
}

export interface BlockSchema extends Documented {
  attributes: Record<string, AttributeSchema>;
  blockTypes: Record<string, Nesting & { block: BlockSchema }>;
}

export interface Schema {
  version: number;
  block: BlockSchema;
}

export interface IdentitySchema {
  version: number;
  attributes: Record<
    string,
    { type: TypeDescription; description: string; requiredForImport: boolean; optionalForImport: boolean }
  >;
}

export interface FunctionParameter extends Described {
  name: string;
  type: TypeDescription;
  allowNull: boolean;
  allowUnknown: boolean;
}

export interface FunctionSchema extends Described {
  summary: string;
  deprecationMessage: string;
  parameters: FunctionParameter[];
  variadicParameter?: FunctionParameter;
  returnType: TypeDescription;
}

export interface ServerCapabilities {
  planDestroy: boolean;
  getProviderSchemaOptional: boolean;
  moveResourceState: boolean;
  generateResourceConfig: boolean;
}

/** Each entry is decoded when it is first read, so listing the names is cheap. */
export interface ProviderSchema {
  provider: Schema;
  providerMeta?: Schema;
  serverCapabilities: ServerCapabilities;
  resourceSchemas: Readonly<Record<string, Schema>>;
  dataSourceSchemas: Readonly<Record<string, Schema>>;
  ephemeralResourceSchemas: Readonly<Record<string, Schema>>;
  listResourceSchemas: Readonly<Record<string, Schema>>;
  actionSchemas: Readonly<Record<string, Schema>>;
  stateStoreSchemas: Readonly<Record<string, Schema>>;
  functions: Readonly<Record<string, FunctionSchema>>;
}
