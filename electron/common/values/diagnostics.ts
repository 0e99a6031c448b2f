import type { Path } from './path.ts';

export interface Position {
  /** UTF-16 offset into the file's text, so that `text.slice` works. */
  readonly offset: number;
  /** From 1. */
  readonly line: number;
  /** From 1, in Unicode code points. */
  readonly column: number;
}

export interface SourceRange {
  /** Relative to the workspace folder. */
  readonly file: string;
  readonly start: Position;
  /** Exclusive. */
  readonly end: Position;
}

export interface Diagnostic {
  readonly severity: 'error' | 'warning';
  readonly summary: string;
  readonly detail: string;
  readonly range?: SourceRange;
  /** What it is about: `random_pet.name`, `data.local_file.x`, `provider.aws.east`, `output.url`. */
  readonly address?: string;
  /** The attribute within that block. */
  readonly path?: Path;
  /** Stands for a path outside the workspace, which the user may allow. The path itself may be a secret. */
  readonly ticket?: number;
}

export type DiagnosticSubject = Pick<Diagnostic, 'range' | 'address' | 'path' | 'ticket'>;

export function errorDiagnostic(summary: string, detail = '', subject: DiagnosticSubject = {}): Diagnostic {
  return { severity: 'error', summary, detail, ...subject };
}

export function warningDiagnostic(summary: string, detail = '', subject: DiagnosticSubject = {}): Diagnostic {
  return { severity: 'warning', summary, detail, ...subject };
}

export const isError = (diagnostic: Diagnostic): boolean => diagnostic.severity === 'error';
export const hasErrors = (diagnostics: readonly Diagnostic[]): boolean => diagnostics.some(isError);

export const ticketsOf = (diagnostics: readonly Diagnostic[]): number[] => [
  ...new Set(diagnostics.flatMap(({ ticket }) => ticket ?? [])),
];

/** One line, for places without room for a source quote. */
export function describeDiagnostic({ summary, detail, range }: Diagnostic): string {
  const where = range ? `${range.file}:${range.start.line}:${range.start.column}: ` : '';
  return `${where}${summary}${detail ? `: ${detail}` : ''}`;
}

/** A failure that is the input's fault or a provider's, as opposed to a bug of ours. */
export class DiagnosticError extends Error {
  readonly diagnostics: readonly Diagnostic[];

  constructor(diagnostics: readonly Diagnostic[], options?: ErrorOptions) {
    super(diagnostics.filter(isError).map(describeDiagnostic).join('\n'), options);
    this.name = 'DiagnosticError';
    this.diagnostics = diagnostics;
  }
}

export function fail(summary: string, detail = '', subject: DiagnosticSubject = {}): never {
  throw new DiagnosticError([errorDiagnostic(summary, detail, subject)]);
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Anything thrown, as diagnostics. */
export function diagnosticsOf(error: unknown): readonly Diagnostic[] {
  return error instanceof DiagnosticError ? error.diagnostics : [errorDiagnostic(messageOf(error))];
}
