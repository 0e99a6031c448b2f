// What was tried, as configuration.
import { draftBody } from '../forms/draft-body.ts';
import { impliedProviderName } from '../forms/outline.ts';
import { secretSpans } from '../forms/secrets.ts';
import type { BlockSchema } from '../schema/schema.ts';
import { appendBlock, applyEdits } from '../syntax/edit.ts';
import type { TryoutReference } from '../contract/tryouts.ts';
import { DiagnosticError } from '../values/diagnostics.ts';

/** Throws `DiagnosticError` if the text does not parse. */
export function checkDraft(text: string): void {
  const { diagnostics } = draftBody(text).file;
  if (diagnostics.length > 0)
    throw new DiagnosticError(diagnostics.map((diagnostic) => ({ ...diagnostic, range: undefined })));
}

/** A secret that was typed into the form becomes null. */
export function withoutSecrets(text: string, schema: BlockSchema): string {
  const spans = secretSpans(draftBody(text).block, schema);
  return applyEdits(
    text,
    spans.map((span) => ({ ...span, text: 'null' })),
  );
}

export const blockSource = (type: string, labels: readonly string[], body: string): string =>
  applyEdits('', appendBlock('', draftBody('').block.body, type, labels, body));

export interface TriedBlock {
  readonly reference: TryoutReference;
  /** `aws` or `aws.west`. */
  readonly configuration: string;
  readonly text: string;
  readonly limit: number;
  readonly includesObjects: boolean;
}

/** The body of its `data`, `ephemeral`, `action` or `list` block. */
export function bodyOf({ reference: { kind, type }, configuration, text, ...listing }: TriedBlock): string {
  const isList = kind === 'list';
  const head = [
    (isList || configuration !== impliedProviderName(type)) && `provider = ${configuration}`,
    isList && `limit = ${listing.limit}`,
    isList && listing.includesObjects && 'include_resource = true',
  ].filter(Boolean);
  const own = text.trim() !== '' && (isList || kind === 'action') ? blockSource('config', [], text) : text;
  return [head.join('\n'), own.trim()].filter(Boolean).join('\n\n');
}
