#!/usr/bin/env node
import { CommanderError } from 'commander';
import { createProgram } from './program.ts';
import { openTerminal } from './terminal.ts';

const terminal = openTerminal();
let status = 0;

const program = createProgram(terminal, (result) => (status = result));
try {
  await program.parseAsync();
} catch (error) {
  // Commander has already printed its help, its version or its complaint.
  if (error instanceof CommanderError) status = error.exitCode;
  else {
    (await import('./diagnostic-text.ts')).reportFailure(terminal, error);
    status = 1;
  }
}
process.exit((await terminal.flush()) ? status : 1);
