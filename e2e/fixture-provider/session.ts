// What this process has been told so far, and the faults that any call can be asked to show.
import { AsyncLocalStorage } from 'node:async_hooks';
import { EventEmitter, once } from 'node:events';
import fs from 'node:fs';
import { printJson } from '../../electron/common/json/json.ts';
import { valueToJson } from '../../electron/common/json/value-json.ts';
import { attributeStep } from '../../electron/common/values/path.ts';
import type { Value } from '../../electron/common/values/value.ts';
import { unknownsAsNull } from '../../electron/common/values/walk.ts';
import type { DynamicValue } from '../../electron/plugin/generated/tfplugin6_pb.ts';
import { panic, type RunningCall, writeLogLine } from './go-output.ts';
import { said } from './hostile.ts';
import { type CallDetails, Remote } from './remote.ts';
import { metaBlock } from './schemas.ts';
import { asWarning, decode, type Problem, problem, textOf } from './wire.ts';

const { FIXTURE_REMOTE } = process.env;

export const session = {
  schemaAsked: false,
  configured: false,
  /** Every call that allows it is deferred. */
  defers: false,
  region: undefined as string | undefined,
  remote: FIXTURE_REMOTE ? new Remote(FIXTURE_REMOTE) : undefined,
};

export const events = new EventEmitter<{ stop: []; print: [text: string] }>().setMaxListeners(0);

export function remote(): Remote {
  if (!session.configured || !session.remote) throw new Error('The provider is not configured.');
  return session.remote;
}

const running = new AsyncLocalStorage<RunningCall>();

export async function logged<Result>(
  call: string,
  details: CallDetails,
  work: () => Result | Promise<Result>,
): Promise<Result> {
  const logEnd = session.remote?.logStart(call, { region: session.region, ...details });
  try {
    return await running.run({ call, type: details.type }, work);
  } finally {
    logEnd?.();
  }
}

export const metaOf = (meta: DynamicValue | undefined): string | undefined =>
  textOf(decode(meta, metaBlock), 'module_name');

export function crash(): never {
  fs.writeSync(2, 'panic: the fixture was asked to crash\n\ngoroutine 1 [running]:\n');
  process.exit(2);
}

export interface Outcome {
  /** The value of the call's switch. */
  readonly fault: string | undefined;
  readonly failed: boolean;
  readonly diagnostics: Problem[];
}

/** Acts on the switch `on_CALL` of an object, as far as its values mean the same for every call. */
export async function obey(call: string, object: Value): Promise<Outcome> {
  const name = `on_${call}`;
  const fault = textOf(object, name);
  const quoted = (): string => `got ${printJson(valueToJson(unknownsAsNull(object)))}`;
  if (fault === 'log') writeLogLine(running.getStore() ?? { call }, quoted());
  if (fault && said) fs.writeSync(2, said);
  if (fault === 'panic') panic(running.getStore() ?? { call }, quoted());
  if (fault === 'quote')
    return { fault, failed: true, diagnostics: [problem(`Fixture ${call} failed`, quoted())] };
  if (fault === 'crash') crash();
  if (fault === 'hang') await once(events, 'stop');
  if (fault === 'hang_forever') await new Promise(() => undefined);
  if (fault === 'print') events.emit('print', `fixture: ${call}\n`);
  const word = fault === 'hang' ? 'stopped' : fault === 'warning' ? 'warning' : 'failed';
  const diagnostic = problem(`Fixture ${call} ${word}${said}`, `${name} is "${fault}".${said}`, [
    attributeStep(name),
  ]);
  const failed = fault === 'hang' || fault === 'error' || fault === 'error_with_state';
  return {
    fault,
    failed,
    diagnostics: failed ? [diagnostic] : fault === 'warning' ? [asWarning(diagnostic)] : [],
  };
}
