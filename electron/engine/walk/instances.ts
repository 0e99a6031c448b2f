import { formatModulePath, type InstanceKey, type ModuleStep } from '../../common/addresses/resource.ts';
import { nullValue, objectValue, tupleValue, unknownValue, type Value } from '../../common/values/value.ts';
import type { Repetition } from '../../language/config/model.ts';
import type { ModuleSite } from '../graph/nodes.ts';

/** What `count.index`, `each.key` and `each.value` give in one instance of a block. */
export interface Repeat {
  readonly key: InstanceKey;
  /** Only where `each.key` is not the instance key: an import may go over a list. */
  readonly eachKey?: Value;
  readonly eachValue?: Value;
  /** While validating, one instance stands for all, and its key is unknown. */
  readonly standIn?: boolean;
}

export interface ModuleInstance {
  readonly site: ModuleSite;
  readonly path: readonly ModuleStep[];
  /** `formatModulePath(path)` */
  readonly id: string;
  readonly parent?: ModuleInstance;
  readonly repeat: Repeat;
  /** What has been evaluated so far, by address within the module: `var.a`, `output.b`, `random_pet.c`, `module.d`. */
  readonly values: Map<string, Value>;
  readonly children: Map<string, Map<InstanceKey, ModuleInstance>>;
}

export function moduleInstance(
  site: ModuleSite,
  parent?: ModuleInstance,
  repeat: Repeat = { key: undefined },
): ModuleInstance {
  const path =
    parent && site.caller ? [...parent.path, { name: site.caller.call.name, key: repeat.key }] : [];
  return { site, path, id: formatModulePath(path), parent, repeat, values: new Map(), children: new Map() };
}

export function instanceAt(root: ModuleInstance, path: readonly ModuleStep[]): ModuleInstance | undefined {
  return path.reduce<ModuleInstance | undefined>(
    (at, { name, key }) => at?.children.get(name)?.get(key),
    root,
  );
}

/** What a reference to a whole block gives: its one instance, a tuple under `count`, an object under `for_each`. */
export function blockValue(
  repetition: Repetition | undefined,
  instances: readonly (readonly [Repeat, Value])[],
): Value {
  if (repetition && instances.some(([{ standIn }]) => standIn)) return unknownValue();
  if (repetition?.kind === 'count') return tupleValue(instances.map(([, value]) => value));
  if (repetition?.kind === 'for_each')
    return objectValue(instances.map(([{ key }, value]) => [String(key), value]));
  return instances[0]?.[1] ?? nullValue();
}

export function moduleValue(parent: ModuleInstance, name: string): Value {
  const outputsOf = ({ site, values }: ModuleInstance): Value =>
    objectValue(
      [...site.module.outputs.keys()].map((output) => [
        output,
        values.get(`output.${output}`) ?? unknownValue(),
      ]),
    );
  const instances = parent.children.get(name);
  if (!instances) return unknownValue();
  const repetition = parent.site.module.calls.get(name)?.repetition;
  return blockValue(
    repetition,
    [...instances.values()].map((child) => [child.repeat, outputsOf(child)]),
  );
}
