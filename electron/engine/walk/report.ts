import {
  type Diagnostic,
  DiagnosticError,
  type DiagnosticSubject,
  errorDiagnostic,
  hasErrors,
  isError,
  messageOf,
} from '../../common/values/diagnostics.ts';
import { rangeOfPath } from '../../language/blocks/locate.ts';
import { Secrets } from '../../plugin/secrets.ts';
import type { GraphNode } from '../graph/nodes.ts';
import { bodyOf, subjectOf } from '../graph/subject.ts';

/** Thrown by work that finds the operation cancelled before it began. */
export class Cancelled extends Error {}

/** Thrown, in a preview, by a call that only a plan may make. */
export class Withheld extends Cancelled {}

export function unlessWithheld(error: unknown): undefined {
  if (error instanceof Withheld) return undefined;
  throw error;
}

/** Says what a diagnostic is about, and where in the text, unless it already does. */
export function placed(diagnostic: Diagnostic, node: GraphNode | undefined, address?: string): Diagnostic {
  const subject: DiagnosticSubject = node ? subjectOf(node) : {};
  const written = node && bodyOf(node);
  const { path } = diagnostic;
  const range =
    diagnostic.range ?? (written && path && rangeOfPath(written.body, written.schema, path)) ?? subject.range;
  const about = diagnostic.address ?? address ?? subject.address;
  return { ...diagnostic, ...(range && { range }), ...(about !== undefined && { address: about }) };
}

/** Even a bug of ours must fail its one step only, so that the other running steps get their results saved. */
export function failureOf(error: unknown): readonly Diagnostic[] {
  if (error instanceof Cancelled) return [];
  if (error instanceof DiagnosticError) return error.diagnostics;
  return [errorDiagnostic('Unexpected error', messageOf(error))];
}

/** The diagnostics of one operation. A block is checked several times over, but each finding is listed once. */
export class Report {
  secrets = new Secrets();
  private readonly found = new Map<string, Diagnostic>();

  get diagnostics(): Diagnostic[] {
    return [...this.found.values()];
  }

  add(diagnostics: readonly Diagnostic[]): void {
    for (const diagnostic of diagnostics) {
      const { severity, summary, detail, range, address } = diagnostic;
      const which = isError(diagnostic) || !range ? address : undefined;
      const key = JSON.stringify([severity, summary, detail, range?.file, range?.start.offset, which]);
      if (!this.found.has(key)) this.found.set(key, diagnostic);
    }
  }

  /** For what a provider says. Keeps the warnings, and throws if there are errors. */
  accept(said: readonly Diagnostic[], node: GraphNode | undefined, address?: string): void {
    if (said.length === 0) return;
    const diagnostics = said.map(this.secrets.maskDiagnostic);
    if (hasErrors(diagnostics)) throw new DiagnosticError(diagnostics);
    this.add(diagnostics.map((diagnostic) => placed(diagnostic, node, address)));
  }

  /** Whether the work succeeded. If not, the reason is recorded. */
  async attempt(
    node: GraphNode | undefined,
    address: string | undefined,
    work: () => Promise<unknown>,
  ): Promise<boolean> {
    try {
      await work();
      return true;
    } catch (error) {
      this.add(failureOf(error).map((diagnostic) => placed(diagnostic, node, address)));
      return false;
    }
  }

  warn(diagnostics: readonly Diagnostic[], node: GraphNode, address?: string): void {
    this.add(diagnostics.map((diagnostic) => placed({ ...diagnostic, severity: 'warning' }, node, address)));
  }

  /** A failure of the work is a warning, and stops nothing. */
  async tolerate<Result>(
    node: GraphNode,
    address: string | undefined,
    work: () => Promise<Result>,
  ): Promise<Result | undefined> {
    try {
      return await work();
    } catch (error) {
      this.warn(failureOf(error), node, address);
      return undefined;
    }
  }
}
