import {
  Ban,
  CircleAlert,
  CircleCheck,
  CircleDashed,
  Clock,
  Copy,
  Database,
  Diff,
  FileCheck,
  type LucideIcon,
  LoaderCircle,
  PencilLine,
  SearchX,
  Unplug,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { ImportRowView } from '../../../electron/common/contract/imports.ts';
import { isImportable, type RowStatus, STATUS_WORDS } from '../../../electron/common/imports/status.ts';
import type { Tone } from '../../components/badges.tsx';

interface Look {
  readonly tone: Tone;
  readonly icon: LucideIcon;
  /** What it means for the import. */
  readonly meaning: string;
}

/** In the order of the chips that count them. */
export const LOOKS: Readonly<Record<RowStatus, Look>> = {
  clean: { tone: 'create', icon: CircleCheck, meaning: 'It plans as no change.' },
  update: {
    tone: 'update',
    icon: PencilLine,
    meaning: 'It can be imported. The next apply would then change it in place.',
  },
  replace: {
    tone: 'replace',
    icon: Diff,
    meaning: 'It stays out, because the next apply would destroy it and create another.',
  },
  invalid: { tone: 'destroy', icon: CircleAlert, meaning: 'It stays out, because of the error below.' },
  'not-found': {
    tone: 'destroy',
    icon: SearchX,
    meaning: 'It stays out, because the provider found no such object.',
  },
  failed: { tone: 'destroy', icon: Unplug, meaning: 'It stays out, because the object could not be read.' },
  managed: { tone: 'muted', icon: Database, meaning: 'The state has it already.' },
  duplicate: { tone: 'muted', icon: Copy, meaning: 'An earlier row has the same object.' },
  imported: { tone: 'create', icon: Database, meaning: 'It is in the state now.' },
  written: {
    tone: 'accent',
    icon: FileCheck,
    meaning: 'It has an import block, so the next apply takes it into the state.',
  },
  cancelled: { tone: 'muted', icon: Ban, meaning: 'Its check was cancelled.' },
  waiting: {
    tone: 'muted',
    icon: CircleDashed,
    meaning: 'Checking reads the object and works out its configuration. It changes nothing.',
  },
  queued: { tone: 'muted', icon: Clock, meaning: 'It waits for its turn.' },
  running: { tone: 'accent', icon: LoaderCircle, meaning: 'The provider is reading it.' },
};

export const STATUSES = Object.keys(LOOKS) as RowStatus[];

const among =
  (...statuses: RowStatus[]) =>
  ({ status }: ImportRowView): boolean =>
    statuses.includes(status);

export const isUnchecked = (row: ImportRowView): boolean =>
  row.isGuess || row.status === 'waiting' || row.status === 'cancelled';
export const isUnderWay = among('queued', 'running');
export const isReady = ({ status, selected }: ImportRowView): boolean => selected && isImportable(status);
export const isRefused = among('replace', 'invalid', 'not-found', 'failed');
export const isDone = among('imported', 'written');
export const isSpare = among('managed', 'duplicate');

export function StatusLabel({ status, words }: { status: RowStatus; words?: string }): ReactNode {
  const { icon: Icon, tone } = LOOKS[status];
  return (
    <span className={`import-status tone-${tone}`}>
      <Icon className={status === 'running' ? 'spinner' : undefined} />
      {words ?? STATUS_WORDS[status]}
    </span>
  );
}
