import type { Diagnostic } from '../../../common/values/diagnostics.ts';
import { fieldOfPath } from './fields.ts';

/** `rule.0.action` and `rule[0].action` are both the field `rule.action`. */
function namesIn(text: string): string[] {
  let bare = text;
  // The brackets of a set's element hold the whole element, and those of a list of names hold no position.
  for (let before = ''; before !== bare;) {
    before = bare;
    bare = bare.replaceAll(/(?<=[\w\]:])\[[^[\]]*\]/g, '');
  }
  return (bare.match(/[A-Za-z_]\w*(?:\.[\w*]+)*/g) ?? []).map((name) =>
    name.replaceAll(/\.(?:\d+|\*)(?=\.|$)/g, ''),
  );
}

/**
 * The fields that a diagnostic is about, out of those given: first the one of its path, then those that its text
 * names. No wording is understood, so some may be there by chance.
 */
export function mentionedFields(
  { summary, detail, path }: Diagnostic,
  fields: ReadonlySet<string>,
): string[] {
  let own = fieldOfPath(path ?? []);
  const outer = (field: string): string => field.slice(0, Math.max(0, field.lastIndexOf('.')));
  while (own && !fields.has(own)) own = outer(own);
  const named = namesIn(`${summary}\n${detail}`).flatMap((name) => {
    const near = [`${own}.${name}`, `${outer(own)}.${name}`, name].find((field) => fields.has(field));
    return near ?? [...fields].filter((field) => field.endsWith(`.${name}`));
  });
  return [...new Set(own ? [own, ...named] : named)];
}
