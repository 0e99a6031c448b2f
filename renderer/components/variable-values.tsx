import './fields.css';
import { type ReactNode, type SyntheticEvent, useState } from 'react';
import type { VariableView } from '../../electron/common/contract/variables.ts';
import { type Diagnostic, diagnosticsOf } from '../../electron/common/values/diagnostics.ts';
import { setVariable } from '../stores/variables.ts';
import { Button } from './buttons.tsx';
import { Description } from './description.tsx';
import { DiagnosticList } from './diagnostics.tsx';
import { Segments } from './segments.tsx';

interface Props {
  readonly variables: readonly VariableView[];
  readonly action: string;
  readonly onDone?: () => unknown;
  readonly onCancel?: () => void;
}

/** Asks for a value for each variable, to keep until the workspace is closed or to save beside the configuration. */
export function VariableValues({ variables, action, onDone, onCancel }: Props): ReactNode {
  const [texts, setTexts] = useState<ReadonlyMap<string, string>>(new Map());
  const [keeping, setKeeping] = useState<'window' | 'file'>('window');
  const [failures, setFailures] = useState<ReadonlyMap<string, readonly Diagnostic[]>>(new Map());
  const files = [...new Set(variables.map(({ file }) => file))].join(' and ');

  const submit = async (event: SyntheticEvent): Promise<void> => {
    event.preventDefault();
    const failed = new Map<string, readonly Diagnostic[]>();
    for (const { name } of variables) {
      await setVariable({ name, text: texts.get(name) ?? '', save: keeping === 'file' }).catch(
        (error: unknown) =>
          failed.set(
            name,
            diagnosticsOf(error).map(({ severity, summary, detail }) => ({ severity, summary, detail })),
          ),
      );
    }
    setFailures(failed);
    if (failed.size > 0) return;
    setTexts(new Map());
    await onDone?.();
  };

  return (
    <form className="fields" onSubmit={submit}>
      {variables.map(({ name, type, description, secret, takesText }) => (
        <div key={name} className="field">
          <div className="field-label">
            <span className="field-name">{name}</span>
            <span className="field-type">{type}</span>
          </div>
          <div className="field-body">
            <div className="control">
              <input
                aria-label={`Value of ${name}`}
                aria-invalid={failures.has(name)}
                type={secret ? 'password' : 'text'}
                className={takesText ? undefined : 'expression'}
                placeholder={takesText ? undefined : 'written as in HCL, such as ["a", "b"] or { key = 1 }'}
                value={texts.get(name) ?? ''}
                onChange={({ target }) => setTexts(new Map(texts).set(name, target.value))}
              />
            </div>
            <DiagnosticList diagnostics={failures.get(name)} />
            <Description text={description} brief />
          </div>
        </div>
      ))}
      <div className="row keeping">
        <span className="muted">Keep</span>
        <Segments
          label="Where to keep it"
          choices={[
            ['window', 'Until I close the workspace'],
            ['file', `In ${files}`],
          ]}
          value={keeping}
          onChange={setKeeping}
        />
        <div className="row">
          {onCancel && <Button onPress={onCancel}>Cancel</Button>}
          <Button type="submit" variant="primary">
            {action}
          </Button>
        </div>
      </div>
    </form>
  );
}
