import { Eye, EyeOff } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { OutlineEntry } from '../../../electron/common/forms/outline.ts';
import { secretSpans } from '../../../electron/common/forms/secrets.ts';
import type { BlockSchema } from '../../../electron/common/schema/schema.ts';
import { spanOf } from '../../../electron/common/syntax/container.ts';
import { highlight } from '../../../electron/common/syntax/highlight.ts';
import { attachedCommentsStart } from '../../../electron/common/syntax/lines.ts';
import type { Span } from '../../../electron/common/syntax/text-edit.ts';
import { type Diagnostic, isError } from '../../../electron/common/values/diagnostics.ts';
import { IconButton } from '../../components/buttons.tsx';

interface Props {
  readonly entry: OutlineEntry;
  readonly isWritten: boolean;
  readonly schema: BlockSchema | undefined;
  readonly problems: readonly Diagnostic[];
}

const covering = <Found extends Span>(spans: readonly Found[], offset: number): Found | undefined =>
  spans.find(({ start, end }) => start <= offset && offset < end);

/** The text cut wherever its colour, an error or a secret starts or ends. Offsets are the file's. */
function paint(text: string, whole: Span, errors: readonly Span[], secrets: readonly Span[]): ReactNode[] {
  const colours = highlight(text.slice(whole.start, whole.end)).map(({ kind, start, end }) => ({
    kind,
    start: start + whole.start,
    end: end + whole.start,
  }));
  const edges = [whole, ...colours, ...errors, ...secrets].flatMap(({ start, end }) => [start, end]);
  const cuts = [...new Set(edges)]
    .filter((edge) => edge >= whole.start && edge <= whole.end)
    .sort((a, b) => a - b);
  let next = 0;
  return cuts.slice(0, -1).map((start, index) => {
    while ((colours[next]?.end ?? Infinity) <= start) next++;
    const secret = covering(secrets, start);
    if (secret)
      return (
        secret.start === start && (
          <span key={start} className="muted">
            ••••••••
          </span>
        )
      );
    const colour = covering(colours.slice(next, next + 1), start);
    return (
      <span
        key={start}
        className={[colour && `code-${colour.kind}`, covering(errors, start) && 'code-error']
          .filter(Boolean)
          .join(' ')}
      >
        {text.slice(start, cuts[index + 1])}
      </span>
    );
  });
}

export function SourcePane({ entry: { file, block }, isWritten, schema, problems }: Props): ReactNode {
  const [showsSecrets, setShowsSecrets] = useState(false);
  const { start, end } = spanOf(block.range);
  const secrets = secretSpans(block, schema);
  const errors = problems
    .filter(isError)
    .flatMap(({ range }) => (range?.file === file.name ? [spanOf(range)] : []));
  return (
    <section className="source" aria-label="Source text">
      <header className="row">
        <h2 className="caption grow">
          {isWritten ? `${file.name} · line ${block.range.start.line}` : `Not in ${file.name} yet`}
        </h2>
        {secrets.length > 0 && (
          <IconButton
            icon={showsSecrets ? EyeOff : Eye}
            label="Show secrets"
            isSelected={showsSecrets}
            onPress={() => setShowsSecrets(!showsSecrets)}
          />
        )}
      </header>
      <pre className="card" tabIndex={0}>
        {paint(
          file.text,
          { start: attachedCommentsStart(file.text, start), end },
          errors,
          showsSecrets ? [] : secrets,
        )}
      </pre>
    </section>
  );
}
