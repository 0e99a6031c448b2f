// The library. Whatever is exported here must keep working in every later release.
export { type Diagnostic, WorkbenchError } from './library/error.ts';
export { openProvider } from './library/open-provider.ts';
export { openWorkspace } from './library/open-workspace.ts';
export type {
  CallOptions,
  Deferrable,
  ImportedObject,
  OpenProviderOptions,
  Provider,
  WithDiagnostics,
} from './library/provider-types.ts';
export { readProviderSchema, type ReadProviderSchemaOptions } from './library/read-schema.ts';
export type {
  AttributeSchema,
  BlockSchema,
  FunctionParameter,
  FunctionSchema,
  IdentitySchema,
  ProviderSchema,
  Schema,
  ServerCapabilities,
  TypeDescription,
} from './library/schema-types.ts';
export type { Given, Planned, ProviderTypes, TypedProvider } from './library/typed-provider.ts';
export {
  type AttributePath,
  type Attributes,
  Decimal,
  type Input,
  type InputAttributes,
  type Numeric,
  unknown,
  type Value,
} from './library/values.ts';
export type {
  ApplyOptions,
  ApplyResult,
  ImportOptions,
  ImportResult,
  ImportRow,
  ImportRowResult,
  OpenWorkspaceOptions,
  OutputChange,
  Plan,
  PlanOptions,
  Progress,
  ResourceChange,
  Workspace,
} from './library/workspace-types.ts';
