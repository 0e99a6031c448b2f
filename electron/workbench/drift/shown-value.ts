import { isEmpty } from '../../common/changes/match.ts';
import { secretNamesOf } from '../../common/editing/masks.ts';
import { isJsonObject } from '../../common/json/json.ts';
import { impliedValueFromJson } from '../../common/json/value-json.ts';
import type { ProviderSchema, Schema } from '../../common/schema/schema.ts';
import { markPaths, withMarks } from '../../common/values/marks.ts';
import { stepSelector } from '../../common/values/path.ts';
import { SENSITIVE, type Value } from '../../common/values/value.ts';
import { mapChildren } from '../../common/values/walk.ts';
import { storedValue } from '../../engine/lifecycle/stored-value.ts';
import { isCredentialName } from '../../plugin/masking/secret-parts.ts';
import type { StoredObject } from '../../state/model.ts';

const SUSPECT_NAME =
  /passw|passphrase|secret|token|private_?key|credential|connection_string|(?:api|access|account|client|primary|secondary|master|shared)_?key|kube_?(?:admin_)?config|sensitive|authorization|hash$/i;

export const schemaOf = (
  { address }: StoredObject,
  provider: ProviderSchema | undefined,
): Schema | undefined => provider?.types[address.mode === 'managed' ? 'resource' : 'data'].get(address.type);

const hidden = (value: Value): Value =>
  isEmpty(value) || value.kind === 'bool' ? value : withMarks(value, SENSITIVE);

/** A flat attribute's name is a whole path, with dots. */
const namesIn = (key: string | number): string[] => String(key).split('.');

function hiddenByName(value: Value, isSecret: (name: string) => boolean): Value {
  return mapChildren(value, (child, step) =>
    namesIn(stepSelector(step)).some(isSecret) ? hidden(child) : hiddenByName(child, isSecret),
  );
}

/**
 * An object's attributes with the marks that hide its secrets. Older CLIs don't record what the schema calls
 * sensitive, so an attribute that no schema describes is hidden too, unless `showsUnmarked`.
 */
export function shownValue(object: StoredObject, schema: Schema | undefined, showsUnmarked: boolean): Value {
  const { attributes, schemaVersion, sensitivePaths } = object;
  const json = 'json' in attributes ? attributes.json : attributes.flatmap;
  const isKnown = (name: string): boolean =>
    schema !== undefined && (schema.block.attributes.has(name) || schema.block.blocks.has(name));
  const fits = schema?.version === schemaVersion && isJsonObject(json) && [...json.keys()].every(isKnown);
  const decoded = fits ? storedValue(object, schema) : undefined;
  if (decoded) return decoded;
  const secretNames = schema && secretNamesOf(schema.block);
  // The JSON of a value of any type is wrapped, so a path into it can only be followed for its first step.
  const paths = sensitivePaths.map((path) => path.slice(0, 1));
  const marked = hiddenByName(
    markPaths(impliedValueFromJson(json), paths),
    (name) => secretNames?.has(name) === true || SUSPECT_NAME.test(name) || isCredentialName(name),
  );
  if (showsUnmarked) return marked;
  return mapChildren(marked, (member, step) =>
    isKnown(namesIn(stepSelector(step))[0] ?? '') ? member : hidden(member),
  );
}
