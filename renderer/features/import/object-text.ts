import { isJsonObject, printJson } from '../../../electron/common/json/json.ts';
import { parseJson } from '../../../electron/common/json/parse.ts';

/** Its members that are set. Text that is no JSON object has none. */
function identityMembers(json: string): Map<string, string> {
  try {
    const parsed = parseJson(json);
    const members = isJsonObject(parsed) ? [...parsed].filter(([, value]) => value !== null) : [];
    return new Map(
      members.map(([name, value]) => [name, typeof value === 'string' ? value : printJson(value)]),
    );
  } catch {
    return new Map();
  }
}

/** For a table's cell. The members that say which object it is come before those that say where. */
export function identityText(json: string, first: readonly string[] = []): string {
  const members = [...identityMembers(json)];
  const rank = ([name]: [string, string]): number => Number(!first.includes(name));
  const parts = members.toSorted((a, b) => rank(a) - rank(b)).map(([name, value]) => `${name}=${value}`);
  return parts.join('  ') || json;
}
