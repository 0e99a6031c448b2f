import { Bug, Scale } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Crash } from '../../../electron/common/calls/call.ts';
import type { CallDetail, RuleView } from '../../../electron/common/contract/call-views.ts';
import { formatPath } from '../../../electron/common/values/path.ts';
import { Badge } from '../../components/badges.tsx';
import { Button } from '../../components/buttons.tsx';
import { DiagnosticItem } from '../../components/diagnostics.tsx';
import { copyText } from '../../stores/notices.ts';
import { CallLink } from './call-link.tsx';

function Rule({ fault }: { fault: RuleView }): ReactNode {
  const { title, path, rule, values, isTolerated, otherCall } = fault;
  return (
    <div className={`diagnostic fault ${isTolerated ? 'warning' : 'error'}`}>
      <Scale />
      <div className="grow">
        <div className="diagnostic-head">
          <strong>{title}</strong>
          <code>{formatPath(path)}</code>
          {isTolerated && <Badge tone="update">tolerated: legacy SDK</Badge>}
          {otherCall !== undefined && <CallLink id={otherCall} words="Contradicts call" />}
        </div>
        <p>{rule}</p>
        <dl className="fault-values">
          {values.map(({ label, text }) => (
            <div key={label}>
              <dt>{label}</dt>
              <dd>{text}</dd>
            </div>
          ))}
        </dl>
      </div>
    </div>
  );
}

const ROLES: Readonly<Record<Crash['role'], string>> = {
  cause: 'The provider panicked in this call',
  suspect: 'The provider panicked in this call or one like it',
  collateral: 'The provider panicked while this call ran',
};

function Panic({ crash: { panic, role, causes }, id }: { crash: Crash; id: number }): ReactNode {
  const [wantsText, setWantsText] = useState(false);
  const showsText = wantsText || panic.frames.length === 0;
  return (
    <div className="diagnostic fault error">
      <Bug />
      <div className="grow">
        <div className="diagnostic-head">
          <strong>{ROLES[role]}</strong>
          {causes
            .filter((cause) => cause !== id)
            .map((cause) => (
              <CallLink
                key={cause}
                id={cause}
                words={causes.length > 1 ? 'Perhaps call' : 'Caused by call'}
              />
            ))}
          <span className="grow" />
          {panic.frames.length > 0 && (
            <Button variant="link" onPress={() => setWantsText(!showsText)}>
              {showsText ? 'Show the stack' : 'Show all it printed'}
            </Button>
          )}
          <Button variant="link" onPress={() => copyText(panic.text, 'the panic')}>
            Copy
          </Button>
        </div>
        <p className="mono">{panic.message}</p>
        {showsText ? (
          <pre className="panic-stack">{panic.text}</pre>
        ) : (
          <ol className="panic-stack" aria-label="Stack">
            {panic.frames.map(({ name, file, line, isProviders }, index) => (
              <li key={index} className={isProviders ? 'own' : undefined}>
                <span title={name}>{name.replace(/^[\w./-]*\//, '')}</span>
                <span title={file}>{`${file.replace(/^.*\/pkg\/mod\//, '')}:${line}`}</span>
              </li>
            ))}
          </ol>
        )}
      </div>
    </div>
  );
}

export const problemCount = ({ faults, diagnostics, failure }: CallDetail): number =>
  faults.length + diagnostics.length + (failure && !faults.some(({ kind }) => kind === 'panic') ? 1 : 0);

export function Problems({ detail }: { detail: CallDetail }): ReactNode {
  const { faults, diagnostics, failure, summary } = detail;
  return (
    <div className="diagnostics call-problems">
      {faults.some((fault) => fault.kind !== 'panic' && fault.isTolerated) && (
        <p className="muted">
          Terraform and OpenTofu only log a tolerated fault. With the Plugin Framework it is an error.
        </p>
      )}
      {faults.map((fault, index) =>
        fault.kind === 'panic' ? (
          <Panic key={index} crash={fault} id={summary.id} />
        ) : (
          <Rule key={index} fault={fault} />
        ),
      )}
      {failure && problemCount(detail) > faults.length + diagnostics.length && (
        <DiagnosticItem
          diagnostic={{
            severity: 'error',
            summary: `The call failed: ${failure.code}`,
            detail: failure.message,
          }}
        />
      )}
      {diagnostics.map((diagnostic, index) => (
        <DiagnosticItem key={index} diagnostic={diagnostic} />
      ))}
    </div>
  );
}
