// Which call wrote a log line. The libraries give each call an id of their own, which the wire does not carry.
import { type Method, methodNamed } from '../../common/calls/methods.ts';
import type { Parsed } from './log-lines.ts';

export interface Interval {
  readonly id: number;
  readonly method: Method;
  readonly typeName: string | undefined;
  readonly start: number;
  /** Infinite while it runs. */
  readonly end: number;
}

/** Lines that one call wrote. */
interface Group {
  readonly method: Method | undefined;
  typeName: string | undefined;
  first: number;
  last: number;
  calls: number[];
}

const TYPE_FIELD =
  /^tf_(?:(?:resource|data_source|ephemeral_resource|list_resource|action|state_store)_type|function_name)$/;
/** Clocks differ a little, and a line without a stamp may be read after its call's answer. */
const SLACK_MS = [0, 1, 25];

/** Finds the calls that ran all through a period. */
function searchIn(calls: readonly Interval[]): (first: number, last: number) => Interval[] {
  let latest = -Infinity;
  const latestEnds = calls.map(({ end }) => (latest = Math.max(latest, end)));
  return (first, last) => {
    let [low, high] = [0, calls.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((calls[middle]?.start ?? 0) <= first) low = middle + 1;
      else high = middle;
    }
    const found: Interval[] = [];
    for (let at = low - 1; (latestEnds[at] ?? -Infinity) >= last; at--) {
      const call = calls[at];
      if (call && call.end >= last) found.unshift(call);
    }
    return found;
  };
}

/** A call that can only be one group's is no other's, which may settle those in turn. */
function eliminate(groups: readonly Group[]): void {
  const claimants = new Map<number, Group[]>();
  for (const group of groups) {
    for (const id of group.calls) claimants.set(id, [...(claimants.get(id) ?? []), group]);
  }
  const settled = groups.filter(({ calls }) => calls.length === 1);
  for (const {
    calls: [id = 0],
  } of settled) {
    for (const other of claimants.get(id) ?? []) {
      if (other.calls.length === 1) continue;
      other.calls = other.calls.filter((candidate) => candidate !== id);
      if (other.calls.length === 1) settled.push(other);
    }
  }
}

/** For each line of one process, the calls that may have written it. The calls are in the order of their start. */
export function attribute(lines: readonly Parsed[], calls: readonly Interval[]): (readonly number[])[] {
  const byRequest = new Map<string, Group>();
  const groups = lines.map(({ time, fields }) => {
    const field = (name: string): string | undefined => fields.find(([each]) => each === name)?.[1];
    const request = field('tf_req_id');
    const group = byRequest.get(request ?? '') ?? {
      method: methodNamed(field('tf_rpc') ?? ''),
      typeName: undefined,
      first: time,
      last: time,
      calls: [],
    };
    if (request) byRequest.set(request, group);
    group.typeName ??= fields.find(([name]) => TYPE_FIELD.test(name))?.[1];
    [group.first, group.last] = [Math.min(group.first, time), Math.max(group.last, time)];
    return group;
  });
  const running = searchIn(calls);
  for (const group of new Set(groups)) {
    const fits = ({ method, typeName }: Interval): boolean =>
      (group.method ?? method) === method && (group.typeName ?? typeName) === (typeName ?? group.typeName);
    for (const slack of SLACK_MS) {
      const during = (last: number): Interval[] =>
        running(group.first + Math.min(slack, 1), last - slack).filter(fits);
      const found = during(group.last);
      // A provider may go on logging with the context of a call that has ended, as it often does with Configure's.
      group.calls = (found.length > 0 ? found : during(group.first)).map(({ id }) => id);
      if (group.calls.length > 0) break;
    }
  }
  eliminate([...byRequest.values()]);
  return groups.map((group) => group.calls);
}
