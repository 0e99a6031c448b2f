// Go's crash reports.
import type { CapturedCall, Crash, Panic, StackFrame } from './call.ts';
import { type Method, methodNamed } from './methods.ts';

export const CRASH_START = /^(?:panic|fatal error): /;
const GOROUTINE = /^goroutine \d+ .*:$/m;
const FRAME = /^(?:created by (\S+).*|(\S.*?)\([^()]*\))\n\s+(.+?):(\d+)(?: .*)?$/gm;
/** Go's own packages have no host in their names. */
const LIBRARY =
  /^(?:(?![\w-]+(?:\.[\w-]+)+\/)|google\.golang\.org\/|golang\.org\/x\/|github\.com\/(?:hashicorp\/(?:terraform-plugin-|go-plugin|go-cty)|zclconf\/))/;
/** The generated handler names the call even where a server's own method is called something else. */
const RPC_FRAME =
  /\._Provider_(\w+)_Handler\b|(?:tf[56]server\.\(\*server\)|ProviderServer\)|\(\*Server\))\.(\w+)/;
/** How a call ends when its process dies. */
const LOST = new Set(['UNAVAILABLE', 'INTERNAL', 'CANCELLED', 'UNKNOWN']);
const SAME_MOMENT_MS = 2000;

export function parsePanic(text: string): Panic {
  const [head = '', stack = ''] = text.replaceAll('\r', '').split(GOROUTINE, 2);
  const frames = Array.from(stack.matchAll(FRAME), ([, creator, called, file = '', line]): StackFrame => {
    const name = called ?? creator ?? '';
    const isProviders = /^(?:main\.|terraform-provider-)/.test(name) || !LIBRARY.test(name);
    return { name, file, line: Number(line), isProviders };
  });
  const named = frames
    .map(({ name }) => RPC_FRAME.exec(name))
    .map((found) => methodNamed(found?.[1] ?? found?.[2] ?? ''));
  return { message: head.replace(CRASH_START, '').trim(), frames, method: named.findLast(Boolean), text };
}

/** Whether the call was cut off by a crash at that time. */
export function wasCutOff({ failure, startedAt, duration = 0 }: CapturedCall, time: number): boolean {
  return (
    failure !== undefined && LOST.has(failure.code) && Math.abs(startedAt + duration - time) < SAME_MOMENT_MS
  );
}

/** The part that one of the calls which a panic cut off had in it. */
export function crashOf(id: number, panic: Panic, cutOff: readonly { id: number; method: Method }[]): Crash {
  const causes = cutOff.filter(({ method }) => (panic.method ?? method) === method).map((call) => call.id);
  const role = !causes.includes(id) ? 'collateral' : causes.length === 1 ? 'cause' : 'suspect';
  return { kind: 'panic', panic, role, causes };
}
