import './draft-form.css';
import { type ReactNode, useEffect, useEffectEvent, useMemo, useState } from 'react';
import { createStore, useStore } from 'zustand';
import { secretNamesOf, secretsByName } from '../../electron/common/editing/masks.ts';
import { DRAFT_FILE, draftBody } from '../../electron/common/forms/draft-body.ts';
import { nearestFieldPath } from '../../electron/common/forms/field-paths.ts';
import { rewritten } from '../../electron/common/forms/rewrite.ts';
import { secretSpans } from '../../electron/common/forms/secrets.ts';
import type { BlockSchema } from '../../electron/common/schema/schema.ts';
import { spanOf } from '../../electron/common/syntax/container.ts';
import type { Diagnostic } from '../../electron/common/values/diagnostics.ts';
import type { Path } from '../../electron/common/values/path.ts';
import { draftKeeper, type DraftStore } from '../stores/drafts.ts';
import { CodeEditor } from './code-editor.tsx';
import { DiagnosticList } from './diagnostics.tsx';
import { BodyForm } from './form/body-form.tsx';
import { messageText } from './form/messages.tsx';
import { Segments } from './segments.tsx';

export interface DraftFormProps {
  /** The heading, and the accessible name of the whole. */
  readonly label: string;
  /** Give the form a new `key` with another schema. */
  readonly schema: BlockSchema;
  /** Arguments and blocks in HCL, without braces around them. As with an input, it must follow `onChange` at once. */
  readonly text: string;
  readonly onChange: (text: string) => void;
  /** Each shows at the field that its path or range names, or else above the form. */
  readonly problems?: readonly Diagnostic[];
  /** Hears whether a box holds something that `text` lacks, such as half an expression. Run nothing while one does. */
  readonly onUnfinished?: (isUnfinished: boolean) => void;
  readonly isDisabled?: boolean;
}

type Parsed = ReturnType<typeof draftBody>;
type PartProps = DraftFormProps & Parsed & { readonly problems: readonly Diagnostic[] };

const NOTHING_ELSEWHERE: ReadonlySet<string> = new Set();
const VIEWS = [
  ['form', 'Form'],
  ['text', 'Text'],
] as const;

function Fields(props: PartProps): ReactNode {
  const { schema, text, file, block, problems, isDisabled, onChange, onUnfinished } = props;
  const [store] = useState((): DraftStore => createStore(() => ({ drafts: [] })));
  const drafts = useStore(store, (state) => state.drafts);
  const [focus, focusField] = useState<Path>();
  const isUnfinished = drafts.length > 0;
  const tell = useEffectEvent((answer: boolean) => onUnfinished?.(answer));
  useEffect(() => {
    if (!isUnfinished) return undefined;
    tell(true);
    return () => tell(false);
  }, [isUnfinished]);
  return (
    <BodyForm
      {...{ text, block, schema, isDisabled }}
      form={{
        elsewhere: NOTHING_ELSEWHERE,
        problems: problems.map((problem) => ({
          ...problem,
          range: undefined,
          path: nearestFieldPath(block, schema, problem),
        })),
        drafts,
        keeper: draftKeeper(store, DRAFT_FILE),
        focus,
        focusField,
        write: (edits) => onChange(rewritten(file, edits).text),
      }}
      onFocused={() => focusField((latest) => (latest === focus ? undefined : latest))}
    />
  );
}

function Text({ label, schema, text, file, block, problems, isDisabled, onChange }: PartProps): ReactNode {
  const isSound = file.diagnostics.length === 0;
  const shown = isSound ? problems : file.diagnostics;
  return (
    <>
      <CodeEditor
        className="draft-text"
        language="hcl"
        keepsHistory
        label={`${label} as text`}
        placeholder='name = "value"'
        value={text}
        readOnly={isDisabled}
        onChange={onChange}
        secrets={isSound ? secretSpans(block, schema) : secretsByName(text, secretNamesOf(schema))}
        diagnostics={shown.flatMap((problem) =>
          problem.range?.file === DRAFT_FILE && problem.range.end.offset <= text.length
            ? { ...spanOf(problem.range), severity: problem.severity, message: messageText(problem) }
            : [],
        )}
      />
      <DiagnosticList diagnostics={shown.map((problem) => ({ ...problem, range: undefined }))} />
    </>
  );
}

/** The generated form over text that is held in memory. It needs no workspace. */
export function DraftForm(props: DraftFormProps): ReactNode {
  const { label, text, problems = [] } = props;
  const parsed = useMemo(() => draftBody(text), [text]);
  const [view, setView] = useState<'form' | 'text'>('form');
  // Text that does not parse has no fields.
  if (view === 'form' && parsed.file.diagnostics.length > 0) setView('text');
  const Part = view === 'form' ? Fields : Text;
  return (
    <div className="draft-form" role="group" aria-label={label}>
      <div className="row">
        <span className="caption grow ellipsis">{label}</span>
        <Segments label={`View of ${label}`} choices={VIEWS} value={view} onChange={setView} />
      </div>
      <Part {...props} {...parsed} problems={problems} />
    </div>
  );
}
