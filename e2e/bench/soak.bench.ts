// 500 rounds of edit, plan and apply in the window, or SOAK_ROUNDS.
import { type Holdings, soak } from '../window/soak.ts';
import type { Benchmark } from './figures.ts';

const ROUNDS = Number(process.env.SOAK_ROUNDS ?? 500);
const SAMPLES = 5;

const KINDS: readonly [name: keyof Holdings, words: string, atMost?: number][] = [
  ['processes', 'processes', 1],
  ['descriptors', 'descriptors', 1],
  ['mainHeap', 'heap of the main process, MB'],
  ['pageHeap', 'heap of the page, MB'],
  ['mainResident', 'resident memory of the main process, MB'],
  ['pageResident', 'resident memory of the page, MB'],
  ['domNodes', 'DOM nodes'],
  ['listeners', 'event listeners'],
];

export const measure: Benchmark = async function* () {
  const rounds = Array.from({ length: SAMPLES }, (_, index) => Math.ceil(((index + 1) * ROUNDS) / SAMPLES));
  const holdings = await soak(rounds);
  for (const [name, words, atMost] of KINDS) {
    const values = holdings.map((sample) => sample[name]);
    yield {
      work: `Round ${ROUNDS} against round ${rounds[0]}: ${words}`,
      value: (values.at(-1) ?? NaN) / (values[0] ?? NaN),
      unit: 'x',
      target: atMost === undefined ? undefined : { atMost },
      basis: values.map((value) => Number(value.toFixed(1))).join(', '),
    };
  }
};
