// Some requests carry on from an earlier answer. In a replay they must carry on from the new one.
import type { DecodedCall } from '../../common/calls/call.ts';
import { diagnosticsIn, fieldIn, type Message, textField, valueIn } from '../../common/calls/message.ts';
import { fieldText } from '../../common/recordings/call-text.ts';
import { hasErrors } from '../../common/values/diagnostics.ts';
import { valueKey } from '../../common/values/equality.ts';
import { isNull } from '../../common/values/value.ts';

interface Lease {
  readonly typeName: string;
  /** What the recorded calls know it by. */
  key: string;
  answer: Message;
}

/** Either the request to send, or why there is none. */
export type Sequel = { readonly request: Message } | { readonly reason: string };

const hasFailed = (answer: Message | undefined): boolean => !answer || hasErrors(diagnosticsIn(answer));
const replacedPaths = (answer: Message): string =>
  (fieldIn(answer, 'requiresReplace', 'list')?.items ?? []).map(fieldText).sort().join();

function planKey({ typeName, requests: [request] }: DecodedCall, withPlan: Message | undefined): string {
  const values = [
    valueIn(request, 'priorState'),
    valueIn(request, 'config'),
    valueIn(withPlan, 'plannedState'),
  ];
  return [typeName, ...values.map((value) => value && valueKey(value))].join('\n');
}

const leaseKey = (address: string | undefined, message: Message | undefined): string =>
  `${address} ${fieldText(message?.private)}`;

/** What one replayed process has answered so far. */
export class Sequels {
  readonly #plans = new Map<string, Message | string>();
  readonly #leases: Lease[] = [];
  readonly #locks = new Map<string, Message>();

  note(recorded: DecodedCall, address: string | undefined, answer: Message | undefined): void {
    const {
      method,
      typeName = '',
      requests: [request],
      responses: [before = {}],
    } = recorded;
    if (method === 'planResourceChange') {
      const prior = valueIn(request, 'priorState');
      const isUpdate = prior !== undefined && !isNull(prior);
      const outcome =
        !answer || hasFailed(answer)
          ? 'Its plan failed with this build.'
          : isUpdate && replacedPaths(answer) !== '' && replacedPaths(answer) !== replacedPaths(before)
            ? 'This build may replace the object instead.'
            : answer;
      this.#plans.set(planKey(recorded, before), outcome);
    }
    if (!answer || hasFailed(answer)) return;
    if (method === 'lockState') this.#locks.set(fieldText(before.lockId), answer);
    if (method === 'openEphemeralResource')
      this.#leases.push({ typeName, key: leaseKey(address, before), answer });
    const renewed = method === 'renewEphemeralResource' ? this.#leaseOf(recorded, address) : undefined;
    if (renewed) Object.assign(renewed, { key: leaseKey(address, before), answer });
  }

  /** `request` is the recorded one, fitted to the new schema. */
  follow(recorded: DecodedCall, address: string | undefined, request: Message, isSameShape: boolean): Sequel {
    const { method } = recorded;
    if (method === 'applyResourceChange') {
      const plan = this.#plans.get(planKey(recorded, recorded.requests[0]));
      if (typeof plan === 'string') return { reason: plan };
      const planned = valueIn(request, 'plannedState');
      // Most providers are not asked to plan a destruction.
      const needsNoPlan = isSameShape || !planned || isNull(planned);
      if (!plan) return needsNoPlan ? { request } : { reason: 'Its plan was not replayed.' };
      const { plannedState, plannedPrivate, plannedIdentity } = plan;
      return { request: { ...request, plannedState, plannedPrivate, plannedIdentity } };
    }
    if (method === 'unlockState') {
      const lock = this.#locks.get(fieldText(request.lockId));
      return lock
        ? { request: { ...request, lockId: lock.lockId } }
        : { reason: 'The replay holds no such lock.' };
    }
    if (method !== 'renewEphemeralResource' && method !== 'closeEphemeralResource') return { request };
    const lease = this.#leaseOf(recorded, address);
    if (!lease) return { reason: 'The replay has not opened it.' };
    if (method === 'closeEphemeralResource') this.#leases.splice(this.#leases.indexOf(lease), 1);
    return { request: { ...request, private: lease.answer.private } };
  }

  /** The requests that close what the recording left open. */
  takeClosings(): Message[] {
    return this.#leases
      .splice(0)
      .map(({ typeName, answer }) => ({ typeName: textField(typeName), private: answer.private }));
  }

  #leaseOf({ typeName, requests: [request] }: DecodedCall, address: string | undefined): Lease | undefined {
    return this.#leases.find(
      (lease) => lease.typeName === typeName && lease.key === leaseKey(address, request),
    );
  }
}
