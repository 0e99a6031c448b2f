// How far a configuration may go beyond its folder. Only the window has a limit, since its page can write the configuration.
import { diagnosticsOf, type DiagnosticSubject, fail, ticketsOf } from '../common/values/diagnostics.ts';

/** `write` includes `read`. */
export type Access = 'read' | 'write';

export interface Reach {
  /** Nothing if the path is within reach. Otherwise a ticket, with which the user can be asked about it. */
  refusal(file: string, access: Access): number | undefined;
  /** Whether the user allowed them. */
  ask(tickets: readonly number[]): Promise<boolean>;
  /** Changes whenever a path is allowed or withdrawn. */
  stamp(): string;
}

/** A folder at which relative paths start. Without a `reach` they lead anywhere, as under the CLIs. */
export interface Base {
  readonly folder: string;
  readonly reach?: Reach;
}

export const OUT_OF_REACH = 'Outside the workspace';

export const outOfReach = (what: string): string =>
  `${what} is not within what you opened, and needs your permission.`;

export interface Visit extends DiagnosticSubject {
  /** How the message begins: "The module's folder". */
  readonly what: string;
  readonly access: Access;
}

/** Throws `DiagnosticError`. */
export function checkReach(
  reach: Reach | undefined,
  file: string,
  { what, access, ...subject }: Visit,
): void {
  const ticket = reach?.refusal(file, access);
  if (ticket !== undefined) fail(OUT_OF_REACH, outOfReach(what), { ...subject, ticket });
}

/** Runs the work again for as long as it fails on paths that the user then allows. */
export async function askingIfRefused<Result>(
  reach: Reach | undefined,
  work: () => Promise<Result>,
): Promise<Result> {
  const asked = new Set<number>();
  for (;;) {
    try {
      return await work();
    } catch (error) {
      const unasked = ticketsOf(diagnosticsOf(error)).filter((ticket) => !asked.has(ticket));
      if (unasked.length === 0 || !(await reach?.ask(unasked))) throw error;
      for (const ticket of unasked) asked.add(ticket);
    }
  }
}
