import { describe, expect, test } from 'vitest';
import { isError } from '../../electron/common/values/diagnostics.ts';
import { loadConfiguration } from '../../electron/language/config/load.ts';
import { temporaryFolder } from '../support/folders.ts';
import { tofu } from '../support/tofu.ts';
import { accepted, refused, type Sample, unsupported } from './cases.ts';

async function verdicts(sample: Sample) {
  const folder = temporaryFolder(typeof sample === 'string' ? { 'main.tf': sample } : sample);
  const { diagnostics } = await loadConfiguration({ folder, env: {} });
  // Most samples use only the built-in provider, and need no init.
  const needsInit = /module \\"|backend \\"|required_providers/.test(JSON.stringify(sample));
  const init = needsInit ? await tofu(folder, ['init', '-input=false', '-no-color']) : undefined;
  const theirs = init?.status ? init : await tofu(folder, ['plan', '-input=false', '-no-color']);
  return { ours: diagnostics.filter(isError), theirs };
}

const titled = (sample: Sample) => ({ sample, title: JSON.stringify(sample).replaceAll('\\', '') });

describe.concurrent('configurations, beside OpenTofu', () => {
  test.each(accepted.map(titled))('both accept $title', async ({ sample }) => {
    const { ours, theirs } = await verdicts(sample);
    expect(theirs.stderr).toBe('');
    expect(ours).toEqual([]);
  });

  const faults = Object.entries(refused).flatMap(([summary, samples]) =>
    samples.map((sample) => ({ summary, ...titled(sample) })),
  );
  test.each(faults)('both refuse: $summary in $title', async ({ summary, sample }) => {
    const { ours, theirs } = await verdicts(sample);
    expect(theirs.status).toBe(1);
    // A provider that is not installed would be a refusal for the wrong reason.
    expect(theirs.stderr).not.toMatch(/Failed to query|no version is selected/);
    expect(ours[0]).toMatchObject({ summary, range: { start: { line: expect.any(Number) } } });
  });

  test.each(unsupported)('only we refuse: %s', async (summary, line, text) => {
    const { ours, theirs } = await verdicts(text);
    expect(theirs.stderr).toBe('');
    expect(ours).toMatchObject([{ summary, range: { file: 'main.tf', start: { line } } }]);
  });
});
