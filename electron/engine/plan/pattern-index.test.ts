import fc from 'fast-check';
import { expect, test } from 'vitest';
import { PatternIndex } from './pattern-index.ts';
import { ANY_KEY, type Segment, selects } from './patterns.ts';

const segment = fc.record({
  name: fc.constantFrom('a', 'b'),
  key: fc.constantFrom<Segment['key']>(ANY_KEY, undefined, 0, '0'),
});
const pattern = fc.array(segment, { minLength: 1, maxLength: 3 });

test('finds what comparing with every pattern would', () => {
  fc.assert(
    fc.property(fc.array(pattern, { minLength: 20, maxLength: 40 }), pattern, (filed, wanted) => {
      const index = new PatternIndex(filed.map((each) => [each, each] as const));
      const within = filed.filter((each) => selects(wanted, each));
      expect(new Set(index.within(wanted))).toEqual(new Set(within));
      expect(new Set(index.at(wanted))).toEqual(
        new Set(within.filter(({ length }) => length === wanted.length)),
      );
      expect(new Set(index.around(wanted))).toEqual(new Set(filed.filter((each) => selects(each, wanted))));
    }),
    { seed: 1 },
  );
});
