import { LANGUAGE_SCHEMAS } from '../../common/forms/language-schemas.ts';
import { attributeSchema, blockSchema } from '../../common/schema/build.ts';
import type { BlockSchema } from '../../common/schema/schema.ts';
import { dynamicType } from '../../common/values/type.ts';
import type { Module } from '../../language/config/model.ts';
import { isSecret } from '../../language/variables/secrets.ts';

/** A module call's arguments: its own, and the called module's variables if that can be read. */
export function moduleCallSchema(root: Module, name: string): BlockSchema {
  const own = LANGUAGE_SCHEMAS.get('module') ?? blockSchema({});
  const inputs = [...(root.calls.get(name)?.module.variables.values() ?? [])].map((variable) => {
    const required = variable.default === undefined;
    const settings = {
      required,
      optional: !required,
      description: variable.description,
      sensitive: isSecret(variable),
    };
    return [variable.name, attributeSchema(variable.constraint?.type ?? dynamicType, settings)] as const;
  });
  return { ...own, attributes: new Map([...own.attributes, ...inputs]) };
}
