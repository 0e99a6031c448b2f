import { addCommands } from '../../../stores/commands.ts';
import { chooseRecording, showDialog } from './store.ts';

addCommands(
  { label: 'Open a Recording…', menu: 'File', section: 3, withoutWorkspace: true, run: chooseRecording },
  {
    label: 'Save the Calls as a Recording…',
    menu: 'File',
    section: 3,
    withoutWorkspace: true,
    run: () => showDialog('save'),
  },
  {
    label: 'Replay the Calls Against Another Build…',
    menu: 'Providers',
    section: 9,
    withoutWorkspace: true,
    run: () => showDialog('replay'),
  },
);
