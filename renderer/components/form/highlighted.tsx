import { memo, type ReactNode } from 'react';
import { highlightJson } from '../../../electron/common/forms/json-text.ts';
import { type Highlight, highlight } from '../../../electron/common/syntax/highlight.ts';

/** Longer text is shown plain, to keep typing quick. */
export const LONGEST_HIGHLIGHTED = 20_000;

/** A reference is one piece, dots and all. */
function highlightExpression(text: string): Highlight[] {
  const spans: Highlight[] = [];
  for (const span of highlight(text)) {
    const last = spans.at(-1);
    const continues = span.kind === 'reference' || text.slice(span.start, span.end) === '.';
    if (continues && last?.kind === 'reference' && last.end === span.start)
      spans.splice(-1, 1, { ...last, end: span.end });
    else spans.push(span);
  }
  return spans;
}

/**
 * The colours that show through a text box laid over them. The text is drawn by the style sheet, so that finding
 * and screen readers meet it once.
 */
export const Highlighted = memo(function Highlighted(props: { text: string; isJson: boolean }): ReactNode {
  const { text, isJson } = props;
  const pieces: ReactNode[] = [];
  let offset = 0;
  const add = (end: number, kind?: Highlight['kind']): void => {
    if (end > offset)
      pieces.push(<span key={pieces.length} data-kind={kind} data-text={text.slice(offset, end)} />);
    offset = end;
  };
  for (const { start, end, kind } of isJson ? highlightJson(text) : highlightExpression(text)) {
    add(start);
    add(end, kind);
  }
  add(text.length);
  return (
    <span className="highlighted" aria-hidden>
      {pieces}
    </span>
  );
});
