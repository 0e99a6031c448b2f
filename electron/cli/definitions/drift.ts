import type { Definitions } from './command.ts';

export const defineDriftCommands: Definitions = () => undefined;
