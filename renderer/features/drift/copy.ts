import { countOf } from '../../../electron/common/changes/describe.ts';
import { escapeUnprintable } from '../../../electron/common/changes/display.ts';
import { changesMarkdown, type MarkdownChange } from '../../../electron/common/changes/markdown.ts';
import type { DriftFinding, DriftView } from '../../../electron/common/contract/drift.ts';
import { describeCounts, driftTitle, FINDINGS } from '../../../electron/common/drift-words.ts';
import { describeDiagnostic, type Diagnostic } from '../../../electron/common/values/diagnostics.ts';
import { call } from '../../stores/bridge.ts';
import { attempt } from '../../stores/failure.ts';
import { copyText } from '../../stores/notices.ts';

const said = (diagnostics: readonly Diagnostic[]): string[] =>
  diagnostics
    .flatMap((diagnostic) =>
      describeDiagnostic({ ...diagnostic, range: undefined })
        .trimEnd()
        .split(/\r?\n/),
    )
    .map((line) => `! ${escapeUnprintable(line)}`);

async function described(drift: DriftView, findings: readonly DriftFinding[]): Promise<MarkdownChange[]> {
  const diffs = await call('diffTexts', { planId: drift.id, keys: findings.map(({ id }) => id) });
  return findings.map(({ id, outcome, diagnostics }, index) => ({
    ...FINDINGS[outcome],
    address: id,
    diff: [...said(diagnostics), outcome === 'changed' && diffs[index]].filter(Boolean).join('\n'),
  }));
}

export function copyFinding(drift: DriftView, finding: DriftFinding): Promise<void> {
  return attempt(async () =>
    copyText(changesMarkdown([{ changes: await described(drift, [finding]) }]), 'the object as Markdown'),
  );
}

/** The heading says if the findings are not all. */
export function copyDrift(drift: DriftView, findings = drift.findings): Promise<void> {
  return attempt(async () => {
    const { counts, failures, warnings } = drift;
    const sections = [
      { changes: await described(drift, findings) },
      {
        title: 'Providers that could not be used',
        changes: failures.map(({ name, count, diagnostics }) => ({
          address: name,
          explanation: `${countOf(count, 'object')} ${FINDINGS.failed.explanation}`,
          diff: said(diagnostics).join('\n'),
        })),
      },
      { title: 'Warnings', changes: warnings.length > 0 ? [{ diff: said(warnings).join('\n') }] : [] },
    ];
    const part =
      findings.length < drift.findings.length
        ? ` (showing ${findings.length} of ${drift.findings.length})`
        : '';
    const title = `${driftTitle(counts)}: ${describeCounts(counts)}${part}`;
    await copyText(changesMarkdown(sections, title), 'the drift as Markdown');
  });
}
