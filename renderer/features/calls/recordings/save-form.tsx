import { type ReactNode, useState } from 'react';
import { Heading } from 'react-aria-components';
import { countOf } from '../../../../electron/common/changes/describe.ts';
import { Button } from '../../../components/buttons.tsx';
import { DiagnosticList } from '../../../components/diagnostics.tsx';
import { call } from '../../../stores/bridge.ts';
import { showNotice } from '../../../stores/notices.ts';
import { useLoaded } from '../../../stores/use-loaded.ts';
import { useSubmit } from '../attach/use-submit.ts';
import { showDialog } from './store.ts';

export function SaveForm({ source }: { source: string | undefined }): ReactNode {
  const { value: hasSecrets } = useLoaded(source ?? '', () => call('recordingHasSecrets', { source }));
  const [withSecrets, setWithSecrets] = useState(false);
  const { failure, submit } = useSubmit();
  const save = async (): Promise<void> => {
    const saved = await call('saveRecording', { source, withSecrets });
    if (!saved) return;
    showDialog(undefined);
    showNotice(`Saved ${countOf(saved.calls, 'call')} in ${saved.name}`);
  };
  return (
    <form className="stack" onSubmit={(event) => submit(save, event)}>
      <Heading slot="title">Save a recording</Heading>
      <p className="muted">
        It holds every call and log line, whatever the filters show, and opens without the provider.{' '}
        {withSecrets
          ? 'Whoever has the file can read the secrets in it.'
          : 'Known secrets are masked; names, ids and other values are not.'}
      </p>
      {hasSecrets && (
        <label className="recording-choice">
          <input
            type="checkbox"
            checked={withSecrets}
            onChange={({ target }) => setWithSecrets(target.checked)}
          />
          <span>
            Include the secrets
            <small>A replay then sends exactly what was sent. Keep the file as you would keep state.</small>
          </span>
        </label>
      )}
      <DiagnosticList diagnostics={failure} />
      <div className="dialog-buttons">
        <Button onPress={() => showDialog(undefined)}>Cancel</Button>
        <Button type="submit" variant={withSecrets ? 'danger' : 'primary'} autoFocus>
          {withSecrets ? 'Save with secrets…' : 'Save…'}
        </Button>
      </div>
    </form>
  );
}
