import { withMarks } from '../../common/values/marks.ts';
import { type Path, stepSelector } from '../../common/values/path.ts';
import { numberType, stringType } from '../../common/values/type.ts';
import {
  boolValue,
  EPHEMERAL,
  numberValue,
  stringValue,
  unknownValue,
  type Value,
} from '../../common/values/value.ts';
import type { Reference, Resolved } from '../../language/expressions/scope.ts';
import type { FunctionContext } from '../../language/functions/definition.ts';
import { referentOf } from '../graph/referent.ts';
import { type ModuleInstance, moduleValue, type Repeat } from './instances.ts';

export interface Surroundings extends FunctionContext {
  readonly workspace: string;
}

export interface Bindings {
  readonly repeat?: Repeat;
  readonly self?: Value;
}

/** One output is taken by itself, because the module's other outputs may not be evaluated yet. */
function resolveModule(instance: ModuleInstance, name: string, steps: Path): Resolved {
  const repetition = instance.site.module.calls.get(name)?.repetition?.kind;
  const keyed = repetition === 'count' || repetition === 'for_each';
  const [key, output] = keyed ? steps : [undefined, ...steps];
  const selector = key && (repetition === 'count' ? Number : String)(stepSelector(key));
  const child = instance.children.get(name)?.get(selector);
  const value = output && child?.values.get(`output.${stepSelector(output)}`);
  if (value) return { value, consumed: keyed ? 3 : 2 };
  return { value: instance.values.get(`module.${name}`) ?? moduleValue(instance, name), consumed: 1 };
}

function pathValue(name: string, instance: ModuleInstance, { folder }: Surroundings): Value {
  if (name === 'cwd')
    return stringValue(process.platform === 'win32' ? folder.replaceAll('\\', '/') : folder);
  return stringValue(name === 'module' ? instance.site.module.folder : '.');
}

/** References have been checked when the graph was built, so whatever is not there yet is simply unknown. */
export function resolveReference(
  reference: Reference,
  instance: ModuleInstance,
  bindings: Bindings,
  surroundings: Surroundings,
): Resolved {
  const { kind, name, consumed } = referentOf(reference);
  const resolved = (value: Value | undefined): Resolved => ({ value: value ?? unknownValue(), consumed });
  const { key, eachKey, eachValue } = bindings.repeat ?? {};
  switch (kind) {
    case 'var':
    case 'local':
      return resolved(instance.values.get(`${kind}.${name}`));
    case 'resource':
      return resolved(instance.values.get(name));
    case 'module':
      return resolveModule(instance, name, reference.steps.slice(consumed));
    case 'self':
      return resolved(bindings.self);
    case 'count':
      return resolved(typeof key === 'number' ? numberValue(key) : unknownValue(numberType));
    case 'each':
      if (name === 'value') return resolved(eachValue);
      return resolved(eachKey ?? (typeof key === 'string' ? stringValue(key) : unknownValue(stringType)));
    case 'path':
      return resolved(pathValue(name, instance, surroundings));
    case 'terraform':
      if (name === 'applying')
        return resolved(withMarks(boolValue(surroundings.phase === 'apply'), EPHEMERAL));
      return resolved(stringValue(surroundings.workspace));
  }
}
