import { isJsonArray, isJsonObject, type Json } from '../../common/json/json.ts';
import { type Path, stepSelector } from '../../common/values/path.ts';
import { markedStrings, stringsIn } from '../../engine/import/secret-texts.ts';
import type { Examiner } from './examiner.ts';

function stringAt(json: Json | undefined, [step, ...rest]: Path): string[] {
  if (step === undefined) return typeof json === 'string' ? [json] : [];
  const selector = stepSelector(step);
  return stringAt(
    isJsonObject(json) ? json.get(String(selector)) : isJsonArray(json) ? json[Number(selector)] : undefined,
    rest,
  );
}

/** The secrets that the workspace has already: in its variables, its providers' settings and its state. */
export function workspaceSecrets({ access: { files, stored }, settings }: Examiner): string[] {
  const { variables } = files.configuration.root;
  return [
    ...[...files.inputs].flatMap(([name, { value }]) =>
      variables.get(name)?.sensitive ? stringsIn(value) : [],
    ),
    ...settings.flatMap(markedStrings),
    ...[...stored.state.objects.values()].flatMap(({ attributes, sensitivePaths }) =>
      'json' in attributes ? sensitivePaths.flatMap((path) => stringAt(attributes.json, path)) : [],
    ),
  ];
}
