// Which calls the timeline lists, and under which operation.
import type { Operation } from '../../../electron/common/calls/call.ts';
import type { CallRow } from '../../../electron/common/contract/call-views.ts';
import type { CallFilter } from '../../stores/calls.ts';

export interface Group {
  readonly operation: Operation;
  /** Of all its calls, listed or not, so that a filter moves no bar. */
  readonly start: number;
  readonly end: number;
  readonly isRunning: boolean;
  readonly calls: readonly CallRow[];
}

/** Without a call, the heading of its group. */
export interface Line {
  readonly group: Group;
  readonly call?: CallRow;
}

export const isTyping = ({ operation: { kind } }: CallRow): boolean =>
  kind === 'validation' || kind === 'preview';

export const hasProblems = (call: CallRow): boolean =>
  call.status === 'failed' || call.errors + call.warnings + (call.faults ?? 0) + (call.tolerated ?? 0) > 0;

/** A call without an answer can have no other fault. */
export const hasPanicked = ({ status, faults = 0 }: CallRow): boolean => status === 'failed' && faults > 0;

/** A block's address stands for its instances too, and an instance's for its deposed objects. */
const isAbout = ({ address = '' }: CallRow, wanted: string): boolean =>
  address.startsWith(wanted) && /^$|^[[ ]/.test(address.slice(wanted.length));

const searchTexts = new WeakMap<CallRow, string>();

function searchText(call: CallRow): string {
  const { id, method, address, typeName, provider } = call;
  const text =
    searchTexts.get(call) ?? [`#${id}`, method, address, typeName, provider].join(' ').toLowerCase();
  searchTexts.set(call, text);
  return text;
}

export function passing(filter: CallFilter): (call: CallRow) => boolean {
  const { query = '', address, method, provider, onlyProblems, showsTyping } = filter;
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  return (call) =>
    // A panic is never noise.
    (showsTyping || !isTyping(call) || hasPanicked(call)) &&
    (address === undefined || isAbout(call, address)) &&
    (method === undefined || call.method === method) &&
    (provider === undefined || call.provider === provider) &&
    (!onlyProblems || hasProblems(call)) &&
    words.every((word) => searchText(call).includes(word));
}

/** The operations that have a call to list, in the order in which they began. */
export function groupsOf(calls: Iterable<CallRow>, filter: CallFilter): Group[] {
  const passes = passing(filter);
  const groups = new Map<number, { -readonly [Name in keyof Group]: Group[Name] } & { calls: CallRow[] }>();
  for (const call of calls) {
    const { operation, startedAt, duration = 0 } = call;
    const group = groups.get(operation.id) ?? {
      operation,
      start: startedAt,
      end: 0,
      isRunning: false,
      calls: [],
    };
    groups.set(operation.id, group);
    group.start = Math.min(group.start, startedAt);
    group.end = Math.max(group.end, startedAt + duration);
    group.isRunning ||= call.status === 'running';
    if (passes(call)) group.calls.push(call);
  }
  return [...groups.values()].filter((group) => group.calls.length > 0);
}

export function linesOf(groups: readonly Group[], folded: ReadonlySet<number>): Line[] {
  return groups.flatMap((group) => [
    { group },
    ...(folded.has(group.operation.id) ? [] : group.calls.map((call) => ({ group, call }))),
  ]);
}
