import type { FunctionDefinition } from './definition.ts';

export const builtInFunctions: ReadonlyMap<string, FunctionDefinition> = new Map();
