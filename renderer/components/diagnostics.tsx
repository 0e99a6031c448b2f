import { CircleAlert, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-aria-components';
import type { Diagnostic } from '../../electron/common/values/diagnostics.ts';
import { formatPath } from '../../electron/common/values/path.ts';
import { useDocuments } from '../stores/documents.ts';
import { canShowProblem, showProblem } from '../stores/show-problem.ts';
import { AllowPath } from './allow-path.tsx';

function Place({ diagnostic }: { diagnostic: Diagnostic }): ReactNode {
  const { range, address, path } = diagnostic;
  const canShow = useDocuments(() => canShowProblem(diagnostic));
  const place = [
    [address, path && formatPath(path)].filter(Boolean).join('.'),
    range && `${range.file}:${range.start.line}:${range.start.column}`,
  ]
    .filter(Boolean)
    .join(' · ');
  if (!canShow) return place && <span className="place">{place}</span>;
  return (
    <Link className="place" onPress={() => showProblem(diagnostic)}>
      {place}
    </Link>
  );
}

export function DiagnosticItem({
  diagnostic,
  children,
}: {
  diagnostic: Diagnostic;
  children?: ReactNode;
}): ReactNode {
  const { severity, summary, detail } = diagnostic;
  const Icon = severity === 'error' ? CircleAlert : TriangleAlert;
  return (
    <div className={`diagnostic ${severity}`}>
      <Icon role="img" aria-hidden={false} aria-label={severity === 'error' ? 'Error' : 'Warning'} />
      <div className="grow">
        <div className="diagnostic-head">
          <strong>{summary}</strong>
          <Place diagnostic={diagnostic} />
        </div>
        {detail && <p>{detail}</p>}
      </div>
      <AllowPath diagnostic={diagnostic} />
      {children}
    </div>
  );
}

export function DiagnosticList({
  diagnostics = [],
}: {
  diagnostics: readonly Diagnostic[] | undefined;
}): ReactNode {
  if (diagnostics.length === 0) return undefined;
  return (
    <div className="diagnostics" role="alert">
      {diagnostics.map((diagnostic, index) => (
        <DiagnosticItem key={index} diagnostic={diagnostic} />
      ))}
    </div>
  );
}
