import type { LogEntry } from '../../common/calls/call.ts';
import { mayHoldSecrets } from '../../plugin/masking/call-secrets.ts';
import type { Surroundings } from './call-faults.ts';
import { preciseNow } from './clock.ts';

/** Not for longer, since the log of a call that hangs is the one most wanted. */
const MAX_HELD_MS = 5000;
const BRINGS_VALUES = /^(?:apply|read|import|open|list|callFunction)/;

/** A provider logs a secret that it makes or fetches before its answer teaches us that it is one. Such lines wait. */
export function withoutPremature(entries: LogEntry[], around: Surroundings): LogEntry[] {
  const heldFrom = new Map<number, number>();
  const oldest = preciseNow() - MAX_HELD_MS;
  for (const call of around.calls) {
    if (call.duration !== undefined || heldFrom.has(call.process) || !BRINGS_VALUES.test(call.method))
      continue;
    if (mayHoldSecrets(call, around.schemaOf(call)))
      heldFrom.set(call.process, Math.max(call.startedAt - 1, oldest));
  }
  return entries.filter(({ process, time }) => time < (heldFrom.get(process) ?? Infinity));
}
