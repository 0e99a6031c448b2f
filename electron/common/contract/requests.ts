import { z } from 'zod';

const nothing = z.undefined();
const text = z.string().min(1);
const path = text.refine((value) => !value.includes('\0'));
const parallelism = z.int().min(1).max(1000);
/** An object or an output: in that plan, or else in state. */
const subject = z.strictObject({ planId: text.optional(), key: text });
const step = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('attribute'), name: z.string() }),
  z.strictObject({ kind: z.literal('key'), key: z.string() }),
  z.strictObject({ kind: z.literal('index'), index: z.int() }),
]);

/** The argument of every call that the window can make. */
export const requests = {
  launch: nothing,
  recentItems: nothing,
  choosePath: z.enum(['binary', 'folder', 'destination']),
  open: z.array(path).min(1),
  openExample: nothing,
  cancelOpening: nothing,
  closeWorkspace: nothing,
  moveScratch: path,
  discardScratch: path,
  trustFolder: nothing,
  addProvider: path,
  setProviderSource: z.strictObject({ name: text, source: z.string() }),
  files: nothing,
  saveFile: z.strictObject({ name: text, text: z.string(), base: text.optional(), revision: text }),
  check: nothing,
  typeNames: text,
  blockSchema: z.strictObject({
    provider: text,
    kind: z.enum(['resource', 'data', 'ephemeral', 'provider']),
    type: text,
  }),
  moduleSchema: text,
  variables: nothing,
  setVariable: z.strictObject({ name: text, text: z.string().optional(), save: z.boolean() }),
  plan: z.strictObject({
    mode: z.enum(['normal', 'destroy', 'refresh-only']),
    replace: z.array(text),
    targets: z.array(text),
    parallelism,
  }),
  apply: z.strictObject({ planId: text, parallelism }),
  cancel: nothing,
  state: nothing,
  lines: subject,
  reveal: z.strictObject({ subject, side: z.enum(['before', 'after']), path: z.array(step).readonly() }),
  editState: z.discriminatedUnion('kind', [
    z.strictObject({ kind: z.literal('rename'), id: text, to: text }),
    z.strictObject({ kind: z.enum(['taint', 'untaint', 'forget']), id: text }),
  ]),
  dismissNotices: nothing,
};

export type Method = keyof typeof requests;
export type Request<Name extends Method> = z.infer<(typeof requests)[Name]>;
