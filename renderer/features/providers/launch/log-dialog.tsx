import { Copy, Funnel, RefreshCw } from 'lucide-react';
import { type ReactNode, useLayoutEffect, useRef, useState } from 'react';
import type { LogLine, ProcessView } from '../../../../electron/common/contract/launches.ts';
import { Button } from '../../../components/buttons.tsx';
import { DiagnosticList } from '../../../components/diagnostics.tsx';
import { matches, SearchBox } from '../../../components/search-box.tsx';
import { call } from '../../../stores/bridge.ts';
import { copyText } from '../../../stores/notices.ts';
import { useLoaded } from '../../../stores/use-loaded.ts';
import { WideDialog } from './wide-dialog.tsx';

const CLOCK = new Intl.DateTimeFormat('en-GB', { timeStyle: 'medium' });

const lineText = ({ time, level, text }: LogLine): string =>
  `${CLOCK.format(time)} ${(level ?? '').padEnd(5)} ${text}`;

/** It stands still while it is read, and takes newer lines on request. */
export function LogDialog({ process, onClose }: { process: ProcessView; onClose: () => void }): ReactNode {
  const [edition, setEdition] = useState(0);
  const [query, setQuery] = useState('');
  const { value: lines, failure } = useLoaded(`${process.id} ${edition}`, () =>
    call('providerLog', process.id),
  );
  const shown = lines?.filter((line) => matches(lineText(line), query)) ?? [];
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => list.current?.scrollTo({ top: list.current.scrollHeight }), [lines]);
  const whenEmpty = lines?.length
    ? 'No line matches.'
    : 'It has logged nothing. For more, raise the log level in its launch profile.';
  return (
    <WideDialog
      title={`Log of ${process.provider}, process ${process.pid}`}
      className="log-dialog"
      onClose={onClose}
    >
      <div className="log-tools">
        <SearchBox label="Filter the log" icon={Funnel} value={query} onChange={setQuery} />
        <Button icon={RefreshCw} onPress={() => setEdition(edition + 1)}>
          Refresh
        </Button>
        <Button
          icon={Copy}
          isDisabled={shown.length === 0}
          onPress={() => copyText(shown.map(lineText).join('\n'), 'the log')}
        >
          Copy
        </Button>
      </div>
      <DiagnosticList diagnostics={failure ?? []} />
      <div ref={list} className="log-lines" role="group" aria-label="Log lines" tabIndex={0}>
        {shown.map(({ time, level, text }, index) => (
          <div key={index} className="log-line" data-level={level}>
            <span className="muted">{CLOCK.format(time)}</span>
            <span className="log-line-level">{level}</span>
            <span>{text}</span>
          </div>
        ))}
        {shown.length === 0 && !failure && <p className="muted">{lines ? whenEmpty : 'Loading…'}</p>}
      </div>
      <div className="dialog-buttons">
        <p className="muted grow">
          Known secrets are masked. A provider may log others, so read a log before you share it.
        </p>
        <Button onPress={onClose} autoFocus>
          Close
        </Button>
      </div>
    </WideDialog>
  );
}
