// A recording file is one JSON object a line: a header, then these items, each after those that it names.
import * as z from 'zod/mini';
import { isMethod, type Method } from '../../common/calls/methods.ts';
import { LOG_LEVELS } from '../../common/launch/profile.ts';

export const FILE_KIND = 'provider-workbench-recording';
export const FORMAT_VERSION = 1;
/** Each is well above what is ever written. `parts` bounds a line's nesting and its members together. */
export const LIMITS = { megabytes: 400, lines: 500_000, processes: 25_000, parts: 1_000_000 };

export const TABLES = [
  'whole',
  'resource',
  'data',
  'ephemeral',
  'list',
  'action',
  'stateStore',
  'identity',
  'function',
] as const;

const count = z.int().check(z.nonnegative());
const protocol = z.literal([5, 6]);
const time = z.number().check(z.nonnegative(), z.lte(8e15));
// Node's decoder would skip what is not base64.
const bytes = z.string().check(z.refine((text) => text.length % 4 === 0 && !/[^A-Za-z\d+/=]/.test(text)));

export const Header = z.object({
  kind: z.literal(FILE_KIND),
  formatVersion: z.literal(FORMAT_VERSION),
  secrets: z.enum(['masked', 'included']),
  /** How many earlier calls had made room for these. */
  dropped: count,
});

export const Item = z.discriminatedUnion('kind', [
  /** A text to keep masked when a file that includes its secrets is shown. */
  z.object({ kind: z.literal('secret'), text: z.string() }),
  /** Only the parts that the calls use, each as the provider encoded it. */
  z.object({
    kind: z.literal('schema'),
    id: count,
    protocol,
    parts: z.array(z.tuple([z.enum(TABLES), z.string(), bytes])),
  }),
  z.object({
    kind: z.literal('process'),
    id: count,
    provider: z.string(),
    /** The name of its file, without the folder. */
    binary: z.optional(z.string()),
    schema: z.optional(count),
  }),
  z.object({ kind: z.literal('operation'), id: z.int(), work: z.string(), label: z.optional(z.string()) }),
  z.object({
    kind: z.literal('call'),
    id: count,
    process: count,
    operation: z.int(),
    method: z.custom<Method>((name) => typeof name === 'string' && isMethod(name)),
    protocol,
    address: z.optional(z.string()),
    startedAt: time,
    duration: time,
    requestBytes: count,
    responseBytes: count,
    requests: z.array(bytes),
    responses: z.array(bytes),
    failure: z.optional(z.object({ code: z.string(), message: z.string() })),
    omission: z.optional(z.string()),
    isMasked: z.optional(z.boolean()),
  }),
  z.object({
    kind: z.literal('log'),
    process: count,
    time,
    level: z.optional(z.enum(LOG_LEVELS)),
    module: z.optional(z.string()),
    message: z.string(),
    fields: z.readonly(z.array(z.readonly(z.tuple([z.string(), z.string()])))),
    calls: z.readonly(z.array(count)),
  }),
  /** Shows that the file is whole. */
  z.object({ kind: z.literal('end') }),
]);

export type Item = z.infer<typeof Item>;
export type ItemOf<Kind extends Item['kind']> = Extract<Item, { kind: Kind }>;
