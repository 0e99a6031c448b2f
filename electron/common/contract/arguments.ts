// The parts that the calls' arguments are made of.
import { z } from 'zod';

export const nothing = z.undefined();
export const text = z.string().min(1);
/** On the disk. Its call needs an entry in `PATH_USES`. */
export const path = text.refine((value) => !value.includes('\0'));
export const valuePath = z
  .array(
    z.discriminatedUnion('kind', [
      z.strictObject({ kind: z.literal('attribute'), name: z.string() }),
      z.strictObject({ kind: z.literal('key'), key: z.string() }),
      z.strictObject({ kind: z.literal('index'), index: z.int() }),
    ]),
  )
  .readonly();
