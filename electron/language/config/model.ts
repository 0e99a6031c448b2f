import type { ProviderAddress } from '../../common/addresses/provider.ts';
import type { ParsedAddress, ResourceMode } from '../../common/addresses/resource.ts';
import type { Attribute, Body, Expression } from '../../common/syntax/ast.ts';
import type { SourceRange } from '../../common/values/diagnostics.ts';
import type { Path } from '../../common/values/path.ts';
import type { Value } from '../../common/values/value.ts';
import type { Reach } from '../../workspace/reach.ts';
import type { Reference } from '../expressions/scope.ts';
import type { TypeConstraint } from './type-constraint.ts';

interface Declared {
  /** The block's header. */
  readonly range: SourceRange;
}

export interface ProviderRequirement extends Declared {
  /** Its host is empty if the source names none. */
  readonly address: ProviderAddress;
  readonly constraints: readonly string[];
  readonly configurationAliases: readonly string[];
}

/** `aws` or `aws.east`, as a module calls it. */
export interface ProviderName {
  readonly name: string;
  readonly alias?: string;
}

export interface ProviderBlock extends Declared, ProviderName {
  /** Without the meta-arguments. */
  readonly body: Body;
}

export interface Condition extends Declared {
  readonly condition: Expression;
  readonly message: Expression;
}

export interface Repetition {
  readonly kind: 'count' | 'for_each' | 'enabled';
  readonly expression: Expression;
}

export interface Variable extends Declared {
  readonly name: string;
  /** Absent if no type is declared. */
  readonly constraint?: TypeConstraint;
  /** Already converted. Absent if the variable is required. */
  readonly default?: Value;
  readonly description: string;
  readonly sensitive: boolean;
  readonly ephemeral: boolean;
  /** What to tell whoever still uses it. */
  readonly deprecated?: string;
  readonly nullable: boolean;
  readonly validations: readonly Condition[];
}

export interface Output extends Declared {
  readonly name: string;
  readonly expression: Expression;
  readonly description: string;
  readonly sensitive: boolean;
  readonly ephemeral: boolean;
  /** What to tell whoever still uses it. */
  readonly deprecated?: string;
  readonly dependsOn: readonly Reference[];
  readonly preconditions: readonly Condition[];
}

export interface Resource extends Declared {
  readonly mode: ResourceMode;
  readonly type: string;
  readonly name: string;
  /** Without the meta-arguments. */
  readonly body: Body;
  /** As written, or else the type's first word. */
  readonly provider: ProviderName;
  readonly repetition?: Repetition;
  readonly dependsOn: readonly Reference[];
  /** Absent if it is not written. */
  readonly createBeforeDestroy?: boolean;
  readonly preventDestroy: boolean;
  readonly ignoreChanges: 'all' | readonly { readonly path: Path; readonly range: SourceRange }[];
  /** References to managed resources, whose keys may use `count.index` or `each.key`. */
  readonly replaceTriggeredBy: readonly Expression[];
  readonly preconditions: readonly Condition[];
  readonly postconditions: readonly Condition[];
  /** The `check` block that this data source stands in. */
  readonly check?: string;
}

export interface ModuleCall extends Declared {
  readonly name: string;
  readonly module: Module;
  /** Each is a variable of the module, and every required variable is here. */
  readonly arguments: ReadonlyMap<string, Attribute>;
  readonly repetition?: Repetition;
  readonly dependsOn: readonly Reference[];
  /** From `NAME[.ALIAS]` in the child to the caller's configuration. */
  readonly providers: ReadonlyMap<string, ProviderName>;
}

/** Both are relative to the module that holds the block. */
export interface Move extends Declared {
  readonly from: ParsedAddress;
  readonly to: ParsedAddress;
}

export interface Removal extends Declared {
  readonly from: ParsedAddress;
  readonly destroy: boolean;
}

export interface Import extends Declared {
  /** An instance address whose keys may be expressions. */
  readonly to: Expression;
  /** The `formatBlockAddress` of `to`. */
  readonly block: string;
  readonly by: { readonly kind: 'id' | 'identity'; readonly expression: Expression };
  readonly forEach?: Expression;
}

export interface Check extends Declared {
  readonly name: string;
  readonly assertions: readonly Condition[];
}

export interface Module {
  /** `path.module`: relative to the workspace folder, with forward slashes. */
  readonly folder: string;
  /** By local name, with an entry for every provider that the module uses without declaring it. */
  readonly requiredProviders: ReadonlyMap<string, ProviderRequirement>;
  /** By `NAME[.ALIAS]`. */
  readonly providers: ReadonlyMap<string, ProviderBlock>;
  /** By local name. */
  readonly providerMeta: ReadonlyMap<string, Body>;
  readonly variables: ReadonlyMap<string, Variable>;
  readonly locals: ReadonlyMap<string, Attribute>;
  readonly outputs: ReadonlyMap<string, Output>;
  /** By address within the module: `random_pet.a`, `data.http.b`, `ephemeral.tls_private_key.c`. */
  readonly resources: ReadonlyMap<string, Resource>;
  readonly calls: ReadonlyMap<string, ModuleCall>;
  readonly moves: readonly Move[];
  readonly removals: readonly Removal[];
  readonly imports: readonly Import[];
  readonly checks: ReadonlyMap<string, Check>;
}

export interface Configuration {
  readonly root: Module;
  /** `terraform.workspace`. */
  readonly workspace: string;
  /** Absolute. It follows the selected workspace and a local backend's settings. */
  readonly statePath: string;
  /** The text of every file that was read, by its name in source ranges. */
  readonly sources: ReadonlyMap<string, string>;
  /** What it was read under, and is to be evaluated under. */
  readonly reach?: Reach;
}

export const formatProviderName = ({ name, alias }: ProviderName): string =>
  alias ? `${name}.${alias}` : name;
