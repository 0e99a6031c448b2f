import type { CallSchema, DecodedCall } from '../../common/calls/call.ts';
import { diagnosticsIn, type Message } from '../../common/calls/message.ts';
import type { Method } from '../../common/calls/methods.ts';
import { hasErrors } from '../../common/values/diagnostics.ts';
import { decodeCall } from '../../plugin/codec/decode.ts';
import type { CallOptions, Provider } from '../../plugin/provider.ts';
import { sendCall, wireOf } from '../../plugin/send.ts';
import { Sequels } from './sequel.ts';

/** Stands for one process of the recording. After a crash another takes its place, with the same settings. */
export class ReplayedProcess {
  readonly sequels = new Sequels();
  /** False once configuring has failed, and undefined before it was tried. */
  isConfigured: boolean | undefined;
  readonly #start: () => Promise<Provider>;
  readonly #schema: CallSchema;
  #provider: Provider | undefined;
  #settings: readonly Message[] | undefined;

  constructor(start: () => Promise<Provider>, schema: CallSchema) {
    this.#start = start;
    this.#schema = schema;
  }

  /** Rejects if the provider does not start. */
  async ready(): Promise<Provider> {
    if (this.#provider?.alive) return this.#provider;
    await this.#provider?.close();
    this.#provider = await this.#start();
    if (this.#settings) await this.send('configureProvider', this.#settings);
    return this.#provider;
  }

  async send(method: Method, requests: readonly Message[], options?: CallOptions): Promise<DecodedCall> {
    const wire = wireOf(await this.ready());
    const answered = decodeCall(
      await sendCall(wire, this.#schema, { method, requests }, options),
      this.#schema,
    );
    if (method === 'configureProvider') {
      const [answer] = answered.responses;
      this.isConfigured = answer !== undefined && !hasErrors(diagnosticsIn(answer));
      this.#settings = this.isConfigured ? requests : undefined;
    }
    return answered;
  }

  async stop(): Promise<void> {
    await this.#provider?.stop();
  }

  async close(): Promise<void> {
    for (const request of this.sequels.takeClosings())
      await this.send('closeEphemeralResource', [request]).catch(() => undefined);
    await this.#provider?.close();
  }
}
