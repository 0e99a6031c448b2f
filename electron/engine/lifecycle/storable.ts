import { valueToJson } from '../../common/json/value-json.ts';
import { ValueError } from '../../common/values/convert.ts';
import { type Diagnostic, errorDiagnostic } from '../../common/values/diagnostics.ts';
import { attributeStep } from '../../common/values/path.ts';
import type { ObjectType } from '../../common/values/type.ts';
import { attributeOf, nullValue, objectValue, type Value } from '../../common/values/value.ts';

/** An attribute that state cannot hold, such as an infinity or a very deep value, is made null. The object is saved. */
export function storablePart(
  object: Value,
  { attributes }: ObjectType,
): { storable: Value; problems: Diagnostic[] } {
  const problems: Diagnostic[] = [];
  const entries = Array.from(attributes, ([name, type]) => {
    const value = attributeOf(object, name);
    try {
      valueToJson(value, type);
      return [name, value] as const;
    } catch (error) {
      if (!(error instanceof ValueError)) throw error;
      const detail = `The object is saved without ${name}: ${error.reason}.`;
      problems.push(
        errorDiagnostic('The provider returned a value that cannot be stored', detail, {
          path: [attributeStep(name)],
        }),
      );
      return [name, nullValue(type)] as const;
    }
  });
  return { storable: problems.length > 0 ? objectValue(entries) : object, problems };
}
