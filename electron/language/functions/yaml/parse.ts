import type { ParsedNode, YAMLError } from 'yaml' with { 'resolution-mode': 'require' };
import { FunctionError, FunctionRefusal } from '../definition.ts';
import { loadYamlLibrary } from '../libraries.cjs';

const OPTIONS = {
  schema: 'failsafe',
  uniqueKeys: false,
  prettyErrors: false,
  resolveKnownTags: false,
} as const;
const FORBIDDEN = /[^\t\n -~\x85\xa0-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/u;
const MAX_REINDENTED_LINES = 200;

export function yamlError(
  source: string,
  offset: number,
  problem: string,
  discreet = problem,
): FunctionError {
  const place = `on line ${source.slice(0, offset).split('\n').length}, `;
  return new FunctionError(place + problem, 0, place + discreet);
}

/**
 * OpenTofu lets brackets and quotes continue on lines of any indentation, which the standard and the library don't.
 * Space at the start of such a line means nothing, so this adds some, if that may be the trouble.
 */
function reindent(source: string, { message, pos: [offset] }: YAMLError): string | undefined {
  if (!/sufficiently indented|^Missing closing .quote/.test(message)) return undefined;
  const next = source.slice(offset).search(/\S/);
  const lineStart = source.lastIndexOf('\n', offset + next) + 1;
  const before = source.slice(lineStart, offset + next);
  if (next < 0 || before.trim() !== '' || /^(?:---|\.\.\.)(?:\s|$)/.test(source.slice(lineStart)))
    return undefined;
  const deepest = (source.slice(0, lineStart).match(/^[ ?:-]*/gm) ?? []).reduce(
    (most, { length }) => Math.max(most, length),
    0,
  );
  return before.length > deepest
    ? undefined
    : source.slice(0, lineStart) + ' '.repeat(deepest + 1) + source.slice(lineStart);
}

/** The syntax tree, and the text that its offsets refer to. */
export function parseYaml(given: string): { source: string; root: ParsedNode | null } {
  let source = given.replace(/\r\n?|\x85/g, '\n');
  const forbidden = source.search(FORBIDDEN);
  if (forbidden >= 0) throw yamlError(source, forbidden, 'there is a control character');
  for (let repairs = 0; repairs <= MAX_REINDENTED_LINES; repairs++) {
    const [document, ...others] = loadYamlLibrary().parseAllDocuments(source, OPTIONS);
    const error = document?.errors.find(({ message }) => !message.startsWith('Comments must be separated'));
    if (!error) {
      if (document && others.length === 0) return { source, root: document.contents };
      throw new FunctionError('exactly one YAML document is required', 0);
    }
    if (error.code === 'RESOURCE_EXHAUSTION') throw new FunctionRefusal('the YAML is nested too deeply');
    const repaired = reindent(source, error);
    if (repaired === undefined) throw yamlError(source, error.pos[0], error.message, 'it is not valid YAML');
    source = repaired;
  }
  throw new FunctionRefusal(
    'too many lines inside brackets or quotes are indented less than their key; indent them further',
  );
}
