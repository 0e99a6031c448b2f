// Parses one state file, and hands its objects over a few at a time, so that the main process never waits long.
import type { StoredObject } from '../../state/model.ts';
import { serveCalls } from '../../workspace/worker.ts';
import { readStateFile, type StateContent } from './read-file.ts';

const BATCH = 100;

let objects: readonly StoredObject[] = [];

const calls = serveCalls({
  async open(file: string): Promise<Omit<StateContent, 'objects'> & { count: number }> {
    const { objects: all, ...rest } = await readStateFile(file);
    objects = all;
    return { ...rest, count: all.length };
  },
  objectsFrom: (offset: number): StoredObject[] => objects.slice(offset, offset + BATCH),
});

export type StateFileCalls = typeof calls;
