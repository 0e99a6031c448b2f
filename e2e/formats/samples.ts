import fs from 'node:fs';
import path from 'node:path';

/** Files as the first release wrote them. Never change one: every later release must go on opening them. */
export const VERSION_1 = path.join(import.meta.dirname, 'version-1');

export const sampleBytes = (name: string): Buffer => fs.readFileSync(path.join(VERSION_1, name));
export const sampleText = (name: string): string => sampleBytes(name).toString();
