import { bracketBalance, indentUnitOf, linesOf } from './lines.ts';
import { applyEdits, mergeEdits, type Span, type TextEdit } from './text-edit.ts';

const INDENT = '  ';

/** Takes closed brackets off the counts of those that each indenting line left open. */
function closeBrackets(levels: number[], count: number): void {
  for (let left = count; left > 0 && levels.length > 0;) {
    const stillOpen = (levels.pop() ?? 0) - left;
    if (stillOpen > 0) levels.push(stillOpen);
    left = -stillOpen;
  }
}

/** What `tofu fmt` would change in the indentation of the top-level items that the span touches. */
function indentationEdits(text: string, span: Span): TextEdit[] {
  const levels: number[] = [];
  let edits: TextEdit[] = [];
  for (const { start, tokens } of linesOf(text)) {
    if (levels.length === 0 && start <= span.start) edits = [];
    else if (levels.length === 0 && start >= span.end) break;
    const balance = bracketBalance(tokens);
    closeBrackets(levels, -balance);
    const indent = INDENT.repeat(levels.length);
    const end = tokens[0]?.start;
    if (end !== undefined && text.slice(start, end) !== indent) edits.push({ start, end, text: indent });
    if (balance > 0) levels.push(balance);
  }
  return edits;
}

/**
 * `tofu fmt` indents a line such as `}, {` by its neighbours' brackets, which new text cannot tell from its own
 * line. So where a block was indented just as `tofu fmt` would, the edit is widened to keep it so.
 */
export function withIndentation(text: string, edit: TextEdit): TextEdit {
  if (indentUnitOf(text) !== INDENT || indentationEdits(text, edit).length > 0) return edit;
  const edited = applyEdits(text, [edit]);
  const span = { start: edit.start, end: edit.start + edit.text.length };
  return mergeEdits(edit, edited, indentationEdits(edited, span));
}
