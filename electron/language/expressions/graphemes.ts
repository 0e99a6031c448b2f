let segmenter: Intl.Segmenter | undefined;

/** Text that needs no rules to split: each character stands alone. */
const PLAIN = /^[\t\n -~]*$/;
/** The segmenter takes time in proportion to the whole text for each piece, so it gets short stretches. */
const STRETCH = 256;

/** Unicode 15.1 joined Indic consonants across a virama; the CLIs follow 15.0. */
const CONJUNCT_JOINT = /(?<=[\p{Mn}\u200d])(?=\p{Lo})(?![\u0e33\u0eb3])/u;

function splitByRules(text: string): string[] {
  segmenter ??= new Intl.Segmenter('en', { granularity: 'grapheme' });
  return [...segmenter.segment(text)].flatMap(({ segment }) => segment.split(CONJUNCT_JOINT));
}

/** What a reader sees as single characters: a letter with its accents, a flag, a family of emoji. */
export function graphemesOf(text: string): string[] {
  if (PLAIN.test(text)) return text.split('');

  const graphemes: string[] = [];
  let unfinished = '';
  for (const [stretch] of text.matchAll(new RegExp(`.{1,${STRETCH}}`, 'gsu'))) {
    const piece = unfinished + stretch;
    graphemes.push(...(PLAIN.test(piece) ? piece.split('') : splitByRules(piece)));
    unfinished = graphemes.pop() ?? '';
  }
  return [...graphemes, unfinished];
}

const NEVER_COMBINES = /^[-_:;/\\,.(){}[\]|?!~ \t@#$%^&*+"']$/;

/** The part of a text's beginning that stays as it is, whatever follows it. */
export function stablePrefix(text: string): string {
  const graphemes = graphemesOf(text.normalize());
  if (!NEVER_COMBINES.test(graphemes.at(-1) ?? '')) graphemes.pop();
  return graphemes.join('');
}
