import { setImmediate as settle } from 'node:timers/promises';
import { afterEach, expect, test, vi } from 'vitest';
import { errorDiagnostic } from '../../common/values/diagnostics.ts';
import { SharedProcess } from './shared-process.ts';

afterEach(() => void vi.useRealTimers());

async function withTenants() {
  const process = new SharedProcess();
  const sent: string[] = [];
  const refused = new Set<string>();
  const tenant = async (content) => {
    const own = { stops: 0, sendStop: async () => sent.push('stop') };
    const send = async () => (sent.push(content), refused.has(content) ? [errorDiagnostic('Expired')] : []);
    await process.alone(own, undefined, send, () => ({ content, send }));
    return own;
  };
  const [east, west] = [await tenant('east'), await tenant('west')];
  sent.length = 0;
  return {
    process,
    sent,
    refused,
    east,
    west,
    admit: (who, signal?) => process.admit(who, 'remote', signal),
  };
}

test('settings change only once the running calls have ended', async () => {
  const { sent, east, west, admit } = await withTenants();
  const running = [await admit(west), await admit(west)];
  const waiting = admit(east);
  running[0]!();
  await settle();
  expect(sent).toEqual([]);
  running[1]!();
  await waiting;
  expect(sent).toEqual(['east']);
});

test('a call is not made if its settings cannot be restored, or if it has none', async () => {
  const { sent, refused, east, west, admit } = await withTenants();
  refused.add('east');
  await expect(admit(east)).rejects.toThrow('Cannot restore');
  await expect(admit({ stops: 0 })).rejects.toThrow('not configured');
  await admit(west);
  expect(sent).toEqual(['east', 'west']);
});

test('Stop spares the calls of others, drops those that wait, and is followed by Configure', async () => {
  const { process, sent, east, west, admit } = await withTenants();
  const twin = { ...west };
  const [own, others] = [await admit(west), await admit(twin)];
  const waiting = admit(east);
  process.stop(west);
  process.stop(east);
  expect(sent).toEqual([]);
  others();
  own();
  await expect(waiting).rejects.toThrow('Cancelled');
  await admit(twin);
  expect(sent).toEqual(['stop', 'west']);
});

test('a caller that gives up does not wait for its turn', async () => {
  const { east, west, admit } = await withTenants();
  await admit(west);
  await expect(admit(east, AbortSignal.timeout(1))).rejects.toThrow('Cancelled');
});

test('after a pause, in which another client may have come, the remote system is reached only after Configure', async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  const { process, sent, west, admit } = await withTenants();
  vi.advanceTimersByTime(60_000);
  (await process.admit(west, 'local', undefined))();
  expect(sent).toEqual([]);
  await admit(west);
  expect(sent).toEqual(['west']);
});
