// The library. Whatever is exported here must keep working in every later release.
export { type Diagnostic, WorkbenchError } from './library/error.ts';
export { openProvider } from './library/open-provider.ts';
export { openWorkspace } from './library/open-workspace.ts';
export type { CallOptions, OpenProviderOptions, Provider } from './library/provider-types.ts';
export { readProviderSchema, type ReadSchemaOptions } from './library/read-schema.ts';
export type { AttributeSchema, BlockSchema, ProviderSchema, Schema } from './library/schema-types.ts';
export type { Given, Planned, ProviderTypes, TypedProvider } from './library/typed-provider.ts';
export {
  type Attributes,
  Decimal,
  type Input,
  type InputAttributes,
  type Numeric,
  unknown,
  type Value,
} from './library/values.ts';
export type {
  ApplyResult,
  ImportOptions,
  ImportResult,
  ImportRow,
  OpenWorkspaceOptions,
  Plan,
  PlanOptions,
  ResourceChange,
  Workspace,
} from './library/workspace-types.ts';
