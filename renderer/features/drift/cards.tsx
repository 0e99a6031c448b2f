import { Copy } from 'lucide-react';
import type { ReactNode } from 'react';
import { countOf } from '../../../electron/common/changes/describe.ts';
import type {
  ConfigurationFailure,
  DriftFinding,
  DriftOutcome,
  DriftView,
} from '../../../electron/common/contract/drift.ts';
import { FINDINGS } from '../../../electron/common/drift-words.ts';
import type { Diagnostic } from '../../../electron/common/values/diagnostics.ts';
import type { Tone } from '../../components/badges.tsx';
import { Button, IconButton } from '../../components/buttons.tsx';
import { ChangeFrame } from '../../components/change-frame.tsx';
import { DiagnosticList } from '../../components/diagnostics.tsx';
import { SubjectLines } from '../../components/lines.tsx';
import { useStateFile } from '../../stores/state-file.ts';
import { copyFinding } from './copy.ts';
import { showConfiguration } from './refresh.tsx';

export const OUTCOME_TONES: Readonly<Record<DriftOutcome, Tone>> = {
  changed: 'update',
  vanished: 'destroy',
  failed: 'destroy',
  unread: 'muted',
  unchanged: 'muted',
};

export interface Fold {
  readonly isOpen: boolean;
  readonly onToggle: () => void;
}

const unplaced = (diagnostics: readonly Diagnostic[]): Diagnostic[] =>
  diagnostics.map((each) => ({ ...each, range: undefined, address: undefined }));

const Mark = ({ outcome }: Pick<DriftFinding, 'outcome'>): ReactNode => (
  <span className={`symbol tone-${OUTCOME_TONES[outcome]}`} title={outcome}>
    {FINDINGS[outcome].symbol}
  </span>
);

export function FindingCard({
  drift,
  finding,
  ...fold
}: { drift: DriftView; finding: DriftFinding } & Fold): ReactNode {
  const { id, outcome, diagnostics } = finding;
  return (
    <ChangeFrame
      {...fold}
      title={id}
      mark={<Mark outcome={outcome} />}
      note={FINDINGS[outcome].explanation}
      end={
        <>
          <IconButton
            className="icon-button on-demand"
            icon={Copy}
            label="Copy this object as Markdown"
            onPress={() => copyFinding(drift, finding)}
          />
          <Button
            variant="link"
            onPress={() => useStateFile.setState({ tab: 'objects', query: '', chosenObject: id })}
          >
            Show in the state
          </Button>
        </>
      }
    >
      <DiagnosticList diagnostics={unplaced(diagnostics)} />
      {outcome !== 'failed' && <SubjectLines planId={drift.id} keys={[id]} plain={outcome === 'vanished'} />}
    </ChangeFrame>
  );
}

export function FailureCard({ failure, ...fold }: { failure: ConfigurationFailure } & Fold): ReactNode {
  const { name, count, diagnostics } = failure;
  return (
    <ChangeFrame
      {...fold}
      title={name}
      mark={<Mark outcome="failed" />}
      note={`provider is not working, so ${countOf(count, 'object')} ${FINDINGS.failed.explanation}`}
      end={
        <Button variant="link" onPress={() => showConfiguration(name)}>
          Set it up
        </Button>
      }
    >
      <DiagnosticList diagnostics={unplaced(diagnostics)} />
    </ChangeFrame>
  );
}
