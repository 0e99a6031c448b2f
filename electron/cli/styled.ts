import { styleText } from 'node:util';
import { escapeUnprintable } from '../common/changes/display.ts';

export type Style = 'bold' | 'dim' | 'italic' | 'red' | 'green' | 'yellow' | 'magenta' | 'cyan';

/** Styles stay apart from text until the last moment, so that all text can be escaped in one place. */
export type Span = string | { readonly text: string; readonly styles: readonly Style[] };
export type Line = readonly Span[];

export const styled = (text: string, ...styles: Style[]): Span => ({ text, styles });

/** Text as it will be printed: it cannot move the cursor or send the terminal a command. */
export const printable = (text: string): string => escapeUnprintable(text.replaceAll('\t', '    '));

export function renderLine(line: Line, colour: boolean): string {
  const spans = line.map((span) => {
    if (typeof span === 'string') return printable(span);
    const text = printable(span.text);
    return colour && text ? styleText([...span.styles], text, { validateStream: false }) : text;
  });
  return spans.join('').trimEnd();
}

/** Breaks prose at spaces. Indented lines are lists or code, and stay whole. */
export function wrap(text: string, width: number): string[] {
  return text.split(/\r?\n/).flatMap((line) => {
    if (line.length <= width || /^\s/.test(line)) return [line];
    return (line.match(new RegExp(`\\S.{0,${width - 1}}(?=\\s|$)|\\S+`, 'g')) ?? []).map((part) =>
      part.trimEnd(),
    );
  });
}

/** A blank line between the groups that aren't empty. */
export function spaced(groups: readonly (readonly Line[])[]): Line[] {
  return groups
    .filter(({ length }) => length > 0)
    .flatMap((group, index) => (index > 0 ? [[], ...group] : group));
}
