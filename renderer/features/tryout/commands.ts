import { call } from '../../stores/bridge.ts';
import { addCommands, type Command } from '../../stores/commands.ts';
import { useNavigation } from '../../stores/navigation.ts';
import { useTryoutPlace } from '../../stores/tryouts.ts';
import {
  addToWorkspace,
  askToInvoke,
  canBeAdded,
  canCopyResult,
  canInvoke,
  canStart,
  canStop,
  copyResult,
  copySource,
  showCallsOfTryout,
  start,
} from './actions.tsx';
import { type Tried, triedIn, useTryouts } from './store.ts';

export const START_SHORTCUT = 'Alt+Enter';

function shown(): Tried | undefined {
  const { reference } = useTryoutPlace.getState();
  return reference && useNavigation.getState().screen === 'tryout'
    ? triedIn(useTryouts.getState(), reference)
    : undefined;
}

function command(label: string, applies: (tried: Tried) => boolean, run: (tried: Tried) => unknown): Command {
  const applying = (): Tried | undefined => [shown()].find((tried) => tried && applies(tried));
  return {
    label,
    isEnabled: () => applying() !== undefined,
    run: () => {
      const tried = applying();
      return tried && run(tried);
    },
  };
}

const send =
  (method: 'stopTryout' | 'renewTryout' | 'closeTryout') =>
  ({ outcome }: Tried): unknown =>
    outcome && call(method, outcome.view.id);

const isOpen = ({ outcome }: Tried): boolean => outcome?.view.status === 'open';
const inMenu = { menu: 'Run', section: 8 } as const;

addCommands(
  { ...command('Run the Try-out', canStart, start), ...inMenu, shortcut: START_SHORTCUT },
  { ...command('Stop the Try-out', ({ outcome }) => canStop(outcome?.view), send('stopTryout')), ...inMenu },
  command('Invoke the Action…', canInvoke, askToInvoke),
  command('Renew the Ephemeral Resource', isOpen, send('renewTryout')),
  command('Close the Ephemeral Resource', isOpen, send('closeTryout')),
  command('Copy the Try-out’s Result as HCL', canCopyResult, (tried) => copyResult(tried, 'hcl')),
  command('Copy the Try-out’s Result as JSON', canCopyResult, (tried) => copyResult(tried, 'json')),
  command(
    'Show the Try-out’s Calls',
    ({ outcome }) => outcome !== undefined,
    ({ outcome }) => outcome && showCallsOfTryout(outcome.view),
  ),
  command('Copy the Try-out as Configuration', () => true, copySource),
  command('Add the Try-out to the Workspace', canBeAdded, addToWorkspace),
);
