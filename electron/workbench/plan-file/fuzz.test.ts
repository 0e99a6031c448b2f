import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sampleText } from '../../../e2e/formats/samples.ts';
import { EXCESSES, fuzz, mutatedJson, mutatedText, verdictOf } from '../../../e2e/support/fuzz.ts';
import { DiagnosticError } from '../../common/values/diagnostics.ts';
import { presentPlan } from '../session/subjects.ts';
import { planFromBytes } from './read.ts';

const plan = sampleText('plan.json');

function show(text) {
  for (const { lines } of presentPlan(planFromBytes(Buffer.from(text))).subjects.values()) lines();
}

test('a damaged plan', () =>
  fuzz(fc.oneof(mutatedText(plan), mutatedJson(plan), mutatedJson(plan)), show, DiagnosticError));

test.for(Object.entries(EXCESSES))('a plan with %s in any place', async ([, excess]) => {
  for (const name of [
    'address',
    'actions',
    'after',
    'after_sensitive',
    'replace_paths',
    'references',
    'depends_on',
  ]) {
    const at = plan.lastIndexOf(`"${name}":`);
    expect(at).toBeGreaterThan(0);
    const text = `${plan.slice(0, at)}"${name}":${excess},"was${plan.slice(at + 1)}`;
    await verdictOf(() => planFromBytes(Buffer.from(text)), DiagnosticError);
  }
});
