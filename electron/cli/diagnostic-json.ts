// Diagnostics in the format of `tofu validate -json`, which counts offsets in UTF-8 bytes.
import { type Json, jsonObject } from '../common/json/json.ts';
import { parseFile } from '../common/syntax/parse.ts';
import { type Diagnostic, isError, type Position, type SourceRange } from '../common/values/diagnostics.ts';
import { quoteRange, type SourceReader } from './source-quote.ts';

function rangeJson({ file, start, end }: SourceRange, text: string | undefined): Json {
  const position = ({ line, column, offset }: Position): Json =>
    jsonObject({
      line,
      column,
      byte: text === undefined ? offset : Buffer.byteLength(text.slice(0, offset)),
    });
  return jsonObject({ filename: file, start: position(start), end: position(end) });
}

/** Finds the header of the top-level block around a range. Each file is parsed once. */
function contextFinder(): (text: string, range: SourceRange) => string | null {
  const parsed = new Map<string, ReturnType<typeof parseFile>>();
  return (text, { file, start: { offset } }) => {
    const result = parsed.get(file) ?? parseFile(text, file);
    parsed.set(file, result);
    const block = result.body.blocks.find(
      ({ range }) => range.start.offset <= offset && offset < range.end.offset,
    );
    return block ? [block.type, ...block.labels.map(({ value }) => JSON.stringify(value))].join(' ') : null;
  };
}

function snippetJson(text: string, range: SourceRange, context: string | null): Json {
  const { lead, marked, trail } = quoteRange(text, range);
  return jsonObject({
    context,
    code: lead + marked + trail,
    start_line: range.start.line,
    highlight_start_offset: Buffer.byteLength(lead),
    highlight_end_offset: Buffer.byteLength(lead + marked),
    values: [],
  });
}

export function validationJson(diagnostics: readonly Diagnostic[], read: SourceReader): Json {
  const contextOf = contextFinder();
  const errors = diagnostics.filter(isError).length;
  return jsonObject({
    format_version: '1.0',
    valid: errors === 0,
    error_count: errors,
    warning_count: diagnostics.length - errors,
    diagnostics: diagnostics.map(({ severity, summary, detail, address, range }) => {
      const text = range && read(range.file);
      return jsonObject({
        severity,
        summary,
        detail,
        address,
        range: range && rangeJson(range, text),
        snippet: range && text !== undefined ? snippetJson(text, range, contextOf(text, range)) : undefined,
      });
    }),
  });
}
