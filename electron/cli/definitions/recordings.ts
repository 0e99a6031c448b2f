import type { Definitions } from './command.ts';

export const defineRecordingCommands: Definitions = () => undefined;
