import { Plus } from 'lucide-react';
import { type ReactNode, type SyntheticEvent, useRef, useState } from 'react';
import { Input, Label, TextField } from 'react-aria-components';
import type { ProfileView, VariableView } from '../../../../electron/common/contract/launches.ts';
import {
  LOG_LEVELS,
  type LogLevel,
  type ProfileVariable,
} from '../../../../electron/common/launch/profile.ts';
import {
  type Diagnostic,
  diagnosticsOf,
  warningDiagnostic,
} from '../../../../electron/common/values/diagnostics.ts';
import { Button } from '../../../components/buttons.tsx';
import { DiagnosticList } from '../../../components/diagnostics.tsx';
import { Segments } from '../../../components/segments.tsx';
import { call } from '../../../stores/bridge.ts';
import { showNotice } from '../../../stores/notices.ts';
import { useLoaded } from '../../../stores/use-loaded.ts';
import { type Draft, isSecret, VariableRow } from './variable-row.tsx';
import { WideDialog } from './wide-dialog.tsx';

type Level = LogLevel | 'default';

const LEVELS = (['default', ...LOG_LEVELS] as const).map(
  (level) => [level, level.charAt(0).toUpperCase() + level.slice(1)] as const,
);
const NO_KEYCHAIN = warningDiagnostic(
  'No system keychain is available',
  'Secrets that you enter are kept only until the app closes. Their values are not written to disk.',
);

function draftOf({ name, value = '', source }: VariableView, key: number): Draft {
  const stored = source && (source === 'missing' ? 'missing' : 'available');
  return { key, name, value, secret: stored !== undefined, stored };
}

function variableOf(draft: Draft): ProfileVariable {
  const { name, value, stored } = draft;
  return { name: name.trim(), value: stored && value === '' ? undefined : value, secret: isSecret(draft) };
}

interface Props {
  readonly provider: string;
  readonly profile: ProfileView;
  readonly onSaved: () => void;
  readonly onClose: () => void;
}

export function ProfileDialog({ provider, profile, onSaved, onClose }: Props): ReactNode {
  const [drafts, setDrafts] = useState(() => profile.variables.map(draftOf));
  const [userAgent, setUserAgent] = useState(profile.userAgent ?? '');
  const [level, setLevel] = useState<Level>(profile.logLevel ?? 'default');
  const [failure, setFailure] = useState<readonly Diagnostic[]>([]);
  const [isSaving, setSaving] = useState(false);
  const nextKey = useRef(profile.variables.length);
  // Asking may bring up the system's own dialog, so it waits until there is a secret.
  const { value: hasKeychain } = useLoaded(drafts.some(isSecret) ? 'keychain' : undefined, () =>
    call('hasKeychain'),
  );

  const save = async (event: SyntheticEvent): Promise<void> => {
    event.preventDefault();
    if (isSaving) return;
    setSaving(true);
    try {
      const variables = drafts.filter(({ name, value }) => name || value).map(variableOf);
      await call('saveLaunchProfile', {
        provider,
        variables,
        userAgent,
        logLevel: level === 'default' ? undefined : level,
      });
      showNotice(`Saved the launch profile of ${provider}`);
      onSaved();
      onClose();
    } catch (error) {
      setFailure(diagnosticsOf(error));
      setSaving(false);
    }
  };
  return (
    <WideDialog title={`Launch profile of ${provider}`} className="profile-dialog" onClose={onClose}>
      <form className="stack" onSubmit={save} onChange={() => setFailure([])}>
        <p className="muted">
          It applies in every workspace, and in pwb. Saving restarts the provider, so plan again afterwards.
        </p>
        <div className="labelled" role="group" aria-label="Environment variables">
          <span>Environment variables</span>
          <ul className="variable-rows">
            {drafts.map((draft, index) => (
              <VariableRow
                key={draft.key}
                draft={draft}
                position={index + 1}
                isNew={draft.key >= profile.variables.length}
                onChange={(change) => setDrafts(drafts.with(index, { ...draft, ...change }))}
                onRemove={() => {
                  setDrafts(drafts.toSpliced(index, 1));
                  setFailure([]);
                }}
              />
            ))}
          </ul>
          <div>
            <Button
              icon={Plus}
              onPress={() => setDrafts([...drafts, { key: nextKey.current++, name: '', value: '' }])}
            >
              Add a variable
            </Button>
          </div>
        </div>
        <DiagnosticList diagnostics={hasKeychain === false ? [NO_KEYCHAIN] : []} />
        <TextField className="labelled" value={userAgent} onChange={setUserAgent}>
          <Label>User-agent suffix</Label>
          <Input className="input mono" placeholder="team/platform" />
        </TextField>
        <div className="labelled">
          <span>Log level</span>
          <Segments label="Log level" choices={LEVELS} value={level} onChange={setLevel} />
        </div>
        <DiagnosticList diagnostics={failure} />
        <div className="dialog-buttons">
          <Button onPress={onClose}>Cancel</Button>
          <Button type="submit" variant="primary">
            Save
          </Button>
        </div>
      </form>
    </WideDialog>
  );
}
