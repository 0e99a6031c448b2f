import { Fragment, type ReactNode } from 'react';
import type { LogLineView } from '../../../electron/common/contract/call-views.ts';
import { Button } from '../../components/buttons.tsx';
import { useCallsPlace } from '../../stores/calls.ts';
import { clockText } from './words.ts';

export const levelWord = ({ level }: LogLineView): string => level ?? 'print';

export const lineText = (line: LogLineView): string =>
  [
    clockText(line.time),
    `[${levelWord(line)}]`,
    `${line.module ?? line.provider}:`,
    line.message,
    ...line.fields.map(([name, value]) => `${name}=${value}`),
  ].join(' ');

export const LONGEST_IN_ROW = 400;
/** The plugin libraries add these to every line. Only its detail has room for them. */
const ROUTINE_FIELDS = /^(?:@caller|tf_(?:proto_version|provider_addr|req_id|mux_provider))$/;

export const fieldsInRow = (fields: LogLineView['fields']): string =>
  fields
    .filter(([name]) => !ROUTINE_FIELDS.test(name))
    .map(([name, value]) => `${name}=${value.slice(0, LONGEST_IN_ROW)}`)
    .join(' ')
    .slice(0, LONGEST_IN_ROW);

export function LogFields({ line }: { line: LogLineView }): ReactNode {
  const fields = [...(line.module ? [['module', line.module] as const] : []), ...line.fields];
  return (
    <dl className="facts log-fields">
      {fields.map(([name, value], index) => (
        <Fragment key={index}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </Fragment>
      ))}
    </dl>
  );
}

/** The lines of one call, which are the last of `total`. */
export function CallLogs({ lines, total }: { lines: readonly LogLineView[]; total: number }): ReactNode {
  const showLogs = (words: string): ReactNode => (
    <Button variant="link" onPress={() => useCallsPlace.setState({ view: 'logs' })}>
      {words}
    </Button>
  );
  if (total === 0) {
    return (
      <p className="grid-foot muted">
        The provider logged nothing in this call. It is asked for warnings and errors only, unless you choose
        a higher level. {showLogs('Choose a level under Logs')}
      </p>
    );
  }
  // The first line names the call, which the others repeat.
  const opening = new Map(lines[0]?.fields);
  return (
    <div className="call-logs">
      {total > lines.length && (
        <p className="grid-foot muted">
          These are the last {lines.length} lines. {showLogs('All lines are under Logs')}
        </p>
      )}
      {lines.map((line) => (
        <details key={line.id}>
          <summary>
            <span className="log-time">{clockText(line.time)}</span>
            <span className={`log-level ${levelWord(line)}`}>{levelWord(line)}</span>
            <span className="log-text">{line.message}</span>
            <span className="log-brief ellipsis">
              {fieldsInRow(
                line.fields.filter(([name, value]) => line === lines[0] || opening.get(name) !== value),
              )}
            </span>
            {line.calls.length > 1 && <span className="badge tone-muted">this call or another</span>}
          </summary>
          <LogFields line={line} />
        </details>
      ))}
    </div>
  );
}
