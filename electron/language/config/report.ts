import {
  type Diagnostic,
  DiagnosticError,
  errorDiagnostic,
  type SourceRange,
  warningDiagnostic,
} from '../../common/values/diagnostics.ts';

export const placeOf = ({ file, start }: SourceRange): string => `${file}:${start.line}`;

/** Collects problems, so that one pass over a configuration finds them all. */
export class Report {
  // A module that is called many times has each of its faults once.
  private readonly found = new Map<string, Diagnostic>();

  get diagnostics(): Diagnostic[] {
    return [...this.found.values()];
  }

  add(diagnostics: readonly Diagnostic[]): void {
    for (const diagnostic of diagnostics) {
      const { summary, detail, range } = diagnostic;
      this.found.set(JSON.stringify([summary, detail, range?.file, range?.start.offset]), diagnostic);
    }
  }

  error(summary: string, detail: string, range?: SourceRange): undefined {
    this.add([errorDiagnostic(summary, detail, range && { range })]);
  }

  warn(summary: string, detail: string, range?: SourceRange): undefined {
    this.add([warningDiagnostic(summary, detail, range && { range })]);
  }

  /** Notes a thrown `DiagnosticError`. Anything else is a bug and is thrown on. */
  caught(error: unknown): undefined {
    if (!(error instanceof DiagnosticError)) throw error;
    this.add(error.diagnostics);
  }

  attempt<Result>(action: () => Result): Result | undefined {
    try {
      return action();
    } catch (error) {
      return this.caught(error);
    }
  }

  /** Adds to the map unless the name is taken. */
  declare<Item extends { readonly range: SourceRange }>(
    declared: Map<string, Item>,
    what: string,
    name: string,
    item: Item | undefined,
  ): void {
    if (!item) return;
    const earlier = declared.get(name);
    if (!earlier) declared.set(name, item);
    else
      this.error(
        `Duplicate ${what}`,
        `"${name}" is already declared at ${placeOf(earlier.range)}.`,
        item.range,
      );
  }
}
