import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { acceptAny } from './other-kinds.ts';
import { storeBlock } from './schemas.ts';
import { decode, type Handlers, textOf } from './wire.ts';

/** Small, so that a short state already takes several chunks. */
const LARGEST_CHUNK = 1024;

let store: { folder: string; chunkSize: number } | undefined;

function configured(): NonNullable<typeof store> {
  if (!store) throw new Error('The state store is not configured.');
  return store;
}

const fileOf = (id: string, extension: string): string =>
  path.join(configured().folder, encodeURIComponent(id) + extension);

export const stateStoreHandlers: Handlers = {
  validateStateStoreConfig: acceptAny(storeBlock),

  configureStateStore({ config, capabilities }) {
    const folder = textOf(decode(config, storeBlock), 'folder') ?? '';
    fs.mkdirSync(folder, { recursive: true });
    store = {
      folder,
      chunkSize: Math.min(Number(capabilities?.chunkSize ?? 0) || LARGEST_CHUNK, LARGEST_CHUNK),
    };
    return { capabilities: { chunkSize: BigInt(store.chunkSize) } };
  },

  *readStateBytes({ stateId }) {
    const file = fileOf(stateId, '.state');
    const whole = fs.existsSync(file) ? fs.readFileSync(file) : Buffer.alloc(0);
    const { chunkSize } = configured();
    for (let start = 0; start < whole.length; start += chunkSize) {
      const bytes = whole.subarray(start, start + chunkSize);
      const range = { start: BigInt(start), end: BigInt(start + bytes.length - 1) };
      yield { bytes, totalLength: BigInt(whole.length), range };
    }
  },

  writeStateBytes(chunks) {
    const whole = Buffer.concat(chunks.map(({ bytes }) => bytes));
    const [first] = chunks;
    if (!first?.meta) throw new Error('The first chunk does not say which state it is.');
    if (chunks.some(({ bytes }) => bytes.length > configured().chunkSize))
      throw new Error('A chunk is too large.');
    if (BigInt(whole.length) !== first.totalLength)
      throw new Error('The chunks do not add up to the total length.');
    fs.writeFileSync(fileOf(first.meta.stateId, '.state'), whole);
    return {};
  },

  lockState({ stateId }) {
    const file = fileOf(stateId, '.lock');
    if (fs.existsSync(file)) throw new Error(`State ${stateId} is locked.`);
    const lockId = randomUUID();
    fs.writeFileSync(file, lockId, { flag: 'wx' });
    return { lockId };
  },

  unlockState({ stateId, lockId }) {
    const file = fileOf(stateId, '.lock');
    if (fs.readFileSync(file, 'utf8') !== lockId) throw new Error(`State ${stateId} has another lock.`);
    fs.rmSync(file);
    return {};
  },

  getStates() {
    const files = fs.readdirSync(configured().folder).map((file) => path.parse(file));
    return {
      stateIds: files.filter(({ ext }) => ext === '.state').map(({ name }) => decodeURIComponent(name)),
    };
  },

  deleteState({ stateId }) {
    fs.rmSync(fileOf(stateId, '.state'));
    return {};
  },
};
