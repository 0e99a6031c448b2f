import { useCallsPlace } from '../../stores/calls.ts';
import { addCommands, type Command } from '../../stores/commands.ts';
import { showScreen, useNavigation } from '../../stores/navigation.ts';
import { canSend, resend, send, startComposing } from './compose/store.tsx';
import { setCapturedLevel } from './logs.tsx';
import { clearCalls, copyCall, setFilter, setFollows, setPaused, sourceId, useFeed } from './store.ts';

const SECTION = { menu: 'Providers', section: 10 } as const;

const isShown = (): boolean => useNavigation.getState().screen === 'calls';
const isLive = (): boolean => isShown() && sourceId() === undefined;
const onScreen = { withoutWorkspace: true, isEnabled: isShown } as const;
const onLiveLog = { withoutWorkspace: true, isEnabled: isLive } as const;

function onSelected(action: (id: number) => unknown): Pick<Command, 'isEnabled' | 'run'> {
  const selected = (): number | undefined => (isShown() ? useCallsPlace.getState().selected : undefined);
  return { isEnabled: () => selected() !== undefined, run: () => action(selected() ?? 0) };
}

const toggle = (name: 'onlyProblems' | 'showsTyping') => (): void =>
  setFilter({ [name]: !useCallsPlace.getState()[name] });

function showLogs(): void {
  useCallsPlace.setState({ view: 'logs' });
  showScreen('calls');
}

addCommands(
  { ...SECTION, label: 'Provider Logs', run: showLogs },
  { ...SECTION, label: 'Compose a Call…', run: startComposing },
  { ...SECTION, label: 'Edit and Resend the Call…', ...onSelected(resend) },
  {
    ...SECTION,
    label: 'Send the Call',
    shortcut: 'CmdOrCtrl+Alt+Enter',
    isEnabled: () => isShown() && canSend(),
    run: send,
  },
  { label: 'Copy the Call as Text', withoutWorkspace: true, ...onSelected((id) => copyCall(id, 'text')) },
  { label: 'Copy the Call as JSON', withoutWorkspace: true, ...onSelected((id) => copyCall(id, 'json')) },
  { ...onLiveLog, label: 'Pause or Resume the Calls', run: () => setPaused(!useFeed.getState().isPaused) },
  { ...onLiveLog, label: 'Follow the Newest Call', run: () => setFollows(true) },
  { ...onLiveLog, label: 'Clear Calls and Logs', run: clearCalls },
  { ...onScreen, label: 'Show All Calls or Only Problems', run: toggle('onlyProblems') },
  { ...onScreen, label: 'Show or Hide the Calls of Background Checks', run: toggle('showsTyping') },
  { label: 'Have Providers Log Everything', run: () => setCapturedLevel('trace') },
  { label: 'Have Providers Log as Usual', run: () => setCapturedLevel(undefined) },
);
