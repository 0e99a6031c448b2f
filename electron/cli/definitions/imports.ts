import type { Definitions } from './command.ts';

export const defineImportCommands: Definitions = () => undefined;
