import '../../../components/fields.css';
import './form.css';
import type { ReactNode } from 'react';
import { nearestFieldPath } from '../../../../electron/common/forms/field-paths.ts';
import type { OutlineEntry } from '../../../../electron/common/forms/outline.ts';
import { rewritten } from '../../../../electron/common/forms/rewrite.ts';
import type { BlockSchema } from '../../../../electron/common/schema/schema.ts';
import type { Diagnostic } from '../../../../electron/common/values/diagnostics.ts';
import { DiagnosticList } from '../../../components/diagnostics.tsx';
import { writeFile } from '../../../stores/documents.ts';
import { attempt } from '../../../stores/failure.ts';
import { BlockFields } from './block-fields.tsx';
import { type Form, FormContext } from './form-context.ts';

interface Props {
  readonly entry: OutlineEntry;
  readonly schema: BlockSchema;
  /** What another form of the same block shows. */
  readonly elsewhere: ReadonlySet<string>;
  readonly allowsDynamic?: boolean;
  readonly problems: readonly Diagnostic[];
}

export function BlockForm({
  entry: { key, file, block },
  schema,
  elsewhere,
  allowsDynamic = false,
  problems,
}: Props): ReactNode {
  const placed = problems.map((problem) => {
    const path = nearestFieldPath(block, schema, problem);
    return { ...problem, path: path[0]?.kind === 'attribute' && elsewhere.has(path[0].name) ? [] : path };
  });
  const write: Form['write'] = (edits) => writeFile(rewritten(file, edits));
  const form: Form = {
    block: key,
    elsewhere,
    allowsDynamic,
    problems: placed,
    write,
    change: (edits) => void attempt(() => write(edits())),
  };
  return (
    <FormContext value={form}>
      <DiagnosticList diagnostics={placed.filter(({ path }) => path.length === 0)} />
      <fieldset disabled={file.diagnostics.length > 0}>
        <BlockFields text={file.text} block={block} schema={schema} path={[]} />
      </fieldset>
    </FormContext>
  );
}
