import type { Type } from '../values/type.ts';

export interface Described {
  readonly description: string;
  readonly descriptionKind: 'plain' | 'markdown';
}

export interface Deprecatable {
  readonly deprecated: boolean;
  readonly deprecationMessage: string;
}

/** `group` is for blocks only: like `single`, but never null. */
export type Nesting = 'single' | 'group' | 'list' | 'set' | 'map';

/** What a nested block and a nested attribute have in common: objects of one shape, held in some way. */
export interface Nested {
  readonly nesting: Nesting;
  /** For a nested attribute it has attributes only. */
  readonly block: BlockSchema;
  /** Zero means no limit. */
  readonly minItems: number;
  readonly maxItems: number;
}

export interface AttributeSchema extends Described, Deprecatable {
  /** For a nested attribute, `nestedAttributeType(nested)`. */
  readonly type: Type;
  readonly nested?: Nested;
  readonly required: boolean;
  readonly optional: boolean;
  readonly computed: boolean;
  readonly sensitive: boolean;
  readonly writeOnly: boolean;
}

export interface BlockSchema extends Described, Deprecatable {
  readonly attributes: ReadonlyMap<string, AttributeSchema>;
  readonly blocks: ReadonlyMap<string, Nested>;
}

export interface Schema {
  readonly version: number;
  readonly block: BlockSchema;
}

export interface IdentityAttribute {
  readonly type: Type;
  readonly description: string;
  readonly requiredForImport: boolean;
  readonly optionalForImport: boolean;
}

export interface IdentitySchema {
  readonly version: number;
  readonly attributes: ReadonlyMap<string, IdentityAttribute>;
}

export interface FunctionParameter extends Described {
  readonly name: string;
  readonly type: Type;
  readonly allowNull: boolean;
  readonly allowUnknown: boolean;
}

export interface FunctionSchema extends Described {
  readonly summary: string;
  readonly deprecationMessage: string;
  readonly parameters: readonly FunctionParameter[];
  readonly variadicParameter?: FunctionParameter;
  readonly returnType: Type;
}

export interface ServerCapabilities {
  readonly planDestroy: boolean;
  readonly schemaCallOptional: boolean;
  readonly moveResourceState: boolean;
  readonly generateResourceConfig: boolean;
}

export type SchemaKind = 'resource' | 'data' | 'ephemeral' | 'list' | 'action' | 'stateStore';

/** Entries that stay bytes until they are asked for. A `Map` is one too. */
export interface SchemaTable<Entry> {
  readonly size: number;
  /** Sorted. */
  keys(): Iterable<string>;
  has(name: string): boolean;
  get(name: string): Entry | undefined;
}

export interface ProviderSchema {
  readonly provider: Schema;
  readonly providerMeta?: Schema;
  readonly capabilities: ServerCapabilities;
  readonly types: Readonly<Record<SchemaKind, SchemaTable<Schema>>>;
  readonly identities: SchemaTable<IdentitySchema>;
  readonly functions: SchemaTable<FunctionSchema>;
}
