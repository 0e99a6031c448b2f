import type { Request } from '../../common/contract/requests.ts';
import { referenceKey } from '../../common/schema/search/listing-types.ts';
import { fail } from '../../common/values/diagnostics.ts';
import { tupleValue } from '../../common/values/value.ts';
import type { OpenWorkspace } from '../session/open-workspace.ts';
import { resultText } from './result-text.ts';
import { Tryout } from './tryout.ts';

/** The latest try-out of each type in one workspace. None of them outlives it. */
export class Tryouts {
  readonly #workspace: OpenWorkspace;
  readonly #latest = new Map<string, Tryout>();

  constructor(workspace: OpenWorkspace) {
    this.#workspace = workspace;
    workspace.beforeClosing(async () => {
      await Promise.all(Array.from(this.#latest.values(), (tryout) => tryout.end()));
    });
  }

  async configurations(provider: string): Promise<string[]> {
    const configuration = await this.#workspace.configuration();
    return [
      provider,
      ...[...configuration.root.providers.keys()].filter((name) => name.startsWith(`${provider}.`)),
    ];
  }

  async start(request: Request<'startTryout'>): Promise<void> {
    const { reference, configuration } = request;
    if ('name' in configuration && configuration.name.split('.')[0] !== reference.provider)
      fail(`${configuration.name} is not a configuration of ${reference.provider}`);
    const key = referenceKey(reference);
    const earlier = this.#latest.get(key);
    // One that still holds something is ended first, even if the window has lost sight of it.
    if (earlier && !earlier.isAtRest) await earlier.end();
    else void earlier?.end();
    if (this.#workspace.closing.aborted) fail('The workspace is closed');
    if (this.#latest.get(key) !== earlier) fail(`${reference.type} is already being tried`);
    const tryout = new Tryout(this.#workspace, request);
    this.#latest.set(key, tryout);
    await tryout.start();
  }

  named(id: string): Tryout {
    return (
      [...this.#latest.values()].find(({ report }) => report.view.id === id) ??
      fail('This try-out is no longer current')
    );
  }

  invoke({ id, isConfirmed }: Request<'invokeTryout'>): void {
    if (!isConfirmed)
      fail(
        'Invoking an action must be confirmed',
        'It may change real objects, and state will not record that.',
      );
    this.named(id).invoke();
  }

  text({ id, format }: Request<'tryoutText'>): string {
    const { view, values } = this.named(id).report;
    const value = view.reference.kind === 'list' ? tupleValue(values) : values[0];
    return resultText(value ?? fail('There is no result'), format);
  }
}
