import { addCommands, type Command } from '../../stores/commands.ts';
import { showScreen } from '../../stores/navigation.ts';
import {
  chooseStateFile,
  closeStateFile,
  openStateFile,
  type StateFile,
  type StateFileTab,
  useStateFile,
} from '../../stores/state-file.ts';
import { copyDrift } from './copy.ts';
import { showUnmarked } from './objects-tab.tsx';
import { cancelRefresh, canRefresh, startRefresh } from './refresh.tsx';

function onFile(
  run: (state: StateFile) => unknown,
  isEnabled?: (state: StateFile) => boolean,
): Omit<Command, 'label'> {
  return {
    withoutWorkspace: true,
    isEnabled: () =>
      useStateFile.getState().file !== undefined && (isEnabled?.(useStateFile.getState()) ?? true),
    run: () => run(useStateFile.getState()),
  };
}

const showing = (tab: StateFileTab): Omit<Command, 'label'> =>
  onFile(() => {
    useStateFile.setState({ tab });
    showScreen('drift');
  });

addCommands(
  { label: 'Open State File…', menu: 'File', section: 1, withoutWorkspace: true, run: chooseStateFile },
  { ...onFile(closeStateFile), label: 'Close State File', menu: 'File', section: 1 },
  {
    ...onFile(
      ({ file }) => file && openStateFile(file.path),
      ({ progress }) => !progress,
    ),
    label: 'Read State File Again',
  },
  { ...showing('objects'), label: 'Browse State File', menu: 'Go', section: 6 },
  { ...showing('providers'), label: 'Set Up Providers of State File' },
  { ...showing('drift'), label: 'Show Drift of State File' },
  { ...onFile(startRefresh, canRefresh), label: 'Refresh State File', menu: 'Run', section: 6 },
  {
    ...onFile(cancelRefresh, ({ progress }) => !!progress),
    label: 'Cancel Refresh of State File',
    menu: 'Run',
    section: 6,
  },
  {
    ...onFile(
      ({ drift }) => drift && copyDrift(drift),
      ({ drift }) => !!drift,
    ),
    label: 'Copy Drift as Markdown',
    menu: 'Run',
    section: 6,
  },
  {
    ...onFile(({ setup }) => showUnmarked(!setup?.showsUnmarked)),
    label: 'Show or Hide Unmarked Values of State File',
  },
);
