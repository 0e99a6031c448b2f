import { styled } from './styled.ts';
import type { Terminal } from './terminal.ts';

/** A launcher such as npx passes on the Ctrl-C that the terminal has already sent us. */
const ECHO_MILLISECONDS = 100;
const FLUSH_MILLISECONDS = 500;

export interface Interrupts {
  /** Aborted by the first Ctrl-C, SIGTERM or SIGHUP. */
  readonly signal: AbortSignal;
  /** What a second Ctrl-C would put at risk from now on. */
  atRisk?: string;
}

/** The first signal asks for an orderly stop. A Ctrl-C after that ends the process at once. */
export function watchInterrupts(terminal: Terminal): Interrupts {
  const controller = new AbortController();
  const interrupts: Interrupts = { signal: controller.signal };
  let warned = false;

  const warn = (): void => {
    warned = true;
    const waiting = interrupts.atRisk
      ? 'Waiting for running operations, to save their results.'
      : 'Waiting for the providers.';
    terminal.err.print([
      [styled('Stopping. ', 'yellow', 'bold'), waiting, styled(' Ctrl-C again exits at once.', 'dim')],
    ]);
  };
  const stop = (): void => {
    if (controller.signal.aborted) return;
    controller.abort();
    setTimeout(warn, ECHO_MILLISECONDS);
  };
  const exitAtOnce = (): void => {
    terminal.err.print([
      [styled('Exited at once. ', 'red', 'bold'), interrupts.atRisk ?? 'Nothing was changed.'],
    ]);
    setTimeout(() => process.exit(1), FLUSH_MILLISECONDS);
    void terminal.err.flush().then(() => process.exit(1));
  };

  process.on('SIGINT', () => (warned ? exitAtOnce() : stop()));
  process.on('SIGTERM', stop).on('SIGHUP', stop);
  return interrupts;
}
