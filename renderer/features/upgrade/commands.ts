import { addCommands } from '../../stores/commands.ts';
import { useDebugging } from '../../stores/debugging.ts';
import { showScreen } from '../../stores/navigation.ts';
import {
  cancelRehearsal,
  chosenPair,
  compare,
  isRehearsing,
  pickFile,
  rehearse,
  swapSides,
  type Tab,
  useUpgrade,
} from './upgrade-store.ts';

const isIdle = (): boolean => !isRehearsing();
const isReady = (): boolean => isIdle() && chosenPair() !== undefined;

function onTab(tab: Tab, action: () => unknown): () => unknown {
  return () => {
    showScreen('upgrade');
    useDebugging.setState({ shownRebuild: undefined });
    useUpgrade.setState({ tab });
    return action();
  };
}

addCommands(
  {
    label: 'Compare Provider Versions',
    menu: 'Providers',
    section: 8,
    run: onTab('schema', compare),
  },
  {
    label: 'Rehearse Upgrade',
    menu: 'Providers',
    section: 8,
    isEnabled: isIdle,
    run: onTab('rehearsal', rehearse),
  },
  { label: 'Cancel Rehearsal', isEnabled: () => isRehearsing(), run: cancelRehearsal },
  { label: 'Choose Old Binary to Compare…', isEnabled: isIdle, run: onTab('schema', () => pickFile('old')) },
  { label: 'Choose New Binary to Compare…', isEnabled: isIdle, run: onTab('schema', () => pickFile('new')) },
  { label: 'Swap Old and New Binary', isEnabled: isReady, run: onTab('schema', swapSides) },
  {
    label: 'Limit Schema Changes to the Workspace’s Types',
    isEnabled: () => chosenPair() !== undefined,
    run: onTab('schema', () => useUpgrade.setState(({ onlyUsed }) => ({ onlyUsed: !onlyUsed }))),
  },
);
