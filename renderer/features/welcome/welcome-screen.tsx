import './welcome.css';
import {
  Activity,
  Database,
  FileDiff,
  FlaskConical,
  Folder,
  FolderOpen,
  HardDrive,
  type LucideIcon,
  Plug,
  Sparkles,
  Trash2,
} from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from 'react-aria-components';
import icon from '../../../assets/icon.svg';
import type { RecentItem } from '../../../electron/common/contract/opening.ts';
import { Button as LinkButton, IconButton } from '../../components/buttons.tsx';
import { askFirst } from '../../components/confirmation.tsx';
import { DiagnosticList } from '../../components/diagnostics.tsx';
import { call } from '../../stores/bridge.ts';
import { chooseVersion } from '../../stores/installs.ts';
import { showScreen } from '../../stores/navigation.ts';
import { chooseAndOpen, openExample, openPaths } from '../../stores/opening.ts';
import { choosePlanFile } from '../../stores/plan-file.ts';
import { chooseStateFile } from '../../stores/state-file.ts';
import { useLoaded } from '../../stores/use-loaded.ts';

const STARTS = [
  {
    icon: Plug,
    title: 'Open a provider binary',
    text: 'Browse its schema and try its resources in a scratch workspace.',
    run: () => chooseAndOpen('binary'),
  },
  {
    icon: FolderOpen,
    title: 'Open a folder',
    text: 'Work on .tf files and state that the CLIs can take back at any time.',
    run: () => chooseAndOpen('folder'),
  },
  {
    icon: Sparkles,
    title: 'Try the example',
    text: 'A name, a key and a certificate file. It needs no account.',
    run: openExample,
  },
];

const ICONS: Readonly<Record<RecentItem['kind'], LucideIcon>> = {
  folder: Folder,
  binary: Plug,
  scratch: FlaskConical,
};

/** Over the Providers screen, from which what was installed can be opened. */
function startInstalling(): void {
  showScreen('providers');
  chooseVersion();
}

function RecentList({
  title,
  items,
  onDiscarded,
}: {
  title: string;
  items: readonly RecentItem[];
  onDiscarded: () => void;
}): ReactNode {
  if (items.length === 0) return undefined;
  const discard = ({ name, path }: RecentItem): void =>
    askFirst({
      title: `Discard the scratch workspace ${name}?`,
      body: <p>Its files are deleted, unless its state still holds objects.</p>,
      action: 'Discard',
      danger: true,
      run: () => call('discardScratch', path).then(onDiscarded),
    });
  return (
    <section className="recent" aria-label={title}>
      <h2 className="caption">{title}</h2>
      <ul className="card">
        {items.map((item) => {
          const Icon = ICONS[item.kind];
          return (
            <li key={item.path} title={item.path}>
              <Button aria-label={`Reopen ${item.name}`} onPress={() => openPaths([item.path])}>
                <Icon />
                <strong>{item.name}</strong>
                <span className="muted ellipsis">{item.detail}</span>
              </Button>
              {item.kind === 'scratch' && (
                <IconButton icon={Trash2} label={`Discard ${item.name}`} onPress={() => discard(item)} />
              )}
            </li>
          );
        })}
      </ul>
    </section>
  );
}

export function WelcomeScreen(): ReactNode {
  const [discards, setDiscards] = useState(0);
  const { value: items = [], failure } = useLoaded(String(discards), () => call('recentItems'));
  const onDiscarded = (): void => setDiscards(discards + 1);
  return (
    <main className="welcome">
      <div className="welcome-column">
        <header>
          <img src={icon} alt="" />
          <h1>Provider Workbench</h1>
          <p className="muted">Open a Terraform or OpenTofu provider and work with it directly.</p>
        </header>
        <div className="starts">
          {STARTS.map(({ icon: Icon, title, text, run }) => (
            <Button key={title} className="start" onPress={run}>
              <span className="placeholder-icon">
                <Icon />
              </span>
              <strong>{title}</strong>
              <span className="muted">{text}</span>
            </Button>
          ))}
        </div>
        <div className="other-starts">
          <LinkButton variant="link" icon={FileDiff} onPress={choosePlanFile}>
            Open a plan file
          </LinkButton>
          <LinkButton variant="link" icon={Database} onPress={chooseStateFile}>
            Open a state file
          </LinkButton>
          <LinkButton variant="link" icon={Activity} onPress={() => showScreen('calls')}>
            Calls and recordings
          </LinkButton>
          <LinkButton variant="link" icon={HardDrive} onPress={() => showScreen('providers')}>
            Providers on this machine
          </LinkButton>
        </div>
        <p className="drop-note">
          Or drop a binary, a folder or one of those files on this window. No binary at hand?{' '}
          <LinkButton variant="link" onPress={startInstalling}>
            Install a provider…
          </LinkButton>
        </p>
        <DiagnosticList diagnostics={failure} />
        <RecentList
          title="Scratch workspaces"
          items={items.filter(({ kind }) => kind === 'scratch')}
          onDiscarded={onDiscarded}
        />
        <RecentList
          title="Recent"
          items={items.filter(({ kind }) => kind !== 'scratch')}
          onDiscarded={onDiscarded}
        />
      </div>
    </main>
  );
}
