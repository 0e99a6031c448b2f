// From the forms' text to values, and to a configured provider.
import type { Request } from '../../common/contract/requests.ts';
import { type Diagnostic, errorDiagnostic } from '../../common/values/diagnostics.ts';
import { unmark } from '../../common/values/marks.ts';
import { formatPath } from '../../common/values/path.ts';
import { isWhollyKnown, type Value } from '../../common/values/value.ts';
import { childrenOf } from '../../common/values/walk.ts';
import type { CallOptions, Provider } from '../../plugin/provider.ts';
import type { Bench } from './bench.ts';
import type { Form, TryoutReport } from './report.ts';

export interface Setting {
  readonly request: Request<'startTryout'>;
  readonly bench: Bench;
  readonly report: TryoutReport;
  readonly options: CallOptions;
}

export interface Configured {
  readonly provider: Provider;
  readonly providerMeta?: Value;
}

function unknownArguments(config: Value): Diagnostic[] {
  return childrenOf(config)
    .filter(([, value]) => !isWhollyKnown(value))
    .map(([step]) =>
      errorDiagnostic(
        'Not known yet',
        `${formatPath([step])} depends on something that is known only after an apply. Apply that first, or write a value.`,
        { path: [step] },
      ),
    );
}

/** With its marks, and perhaps unknown in parts. */
export async function evaluateForm({ bench, report }: Setting, form: Form): Promise<Value> {
  const decoded = await bench.decode(form.text, form.schema);
  report.secrets.learn(decoded.value, { block: form.schema, goesByName: form.name === 'settings' });
  return report.accept(decoded, form).value;
}

export async function knownValueOf(setting: Setting, form: Form): Promise<Value> {
  const value = await evaluateForm(setting, form);
  setting.report.accept({ diagnostics: unknownArguments(value) }, form);
  return value;
}

async function withOwnSettings(setting: Setting, text: string): Promise<Configured> {
  const { bench, report, options } = setting;
  const form = { name: 'settings', text, schema: (await bench.schema()).provider.block } as const;
  const config = unmark(await knownValueOf(setting, form));
  const provider = await bench.ownProcess();
  report.accept(await provider.validateProviderConfig({ config }, options), form);
  report.accept(await provider.configure({ config }, options), form);
  return { provider };
}

export function configure(setting: Setting): Promise<Configured> {
  const { request, bench, report } = setting;
  const { configuration } = request;
  return report.step('Configure', () => {
    if ('settings' in configuration) return withOwnSettings(setting, configuration.settings);
    const { name } = configuration;
    return bench.withAccess(async (access) => {
      report.secrets.learn(await access.settings(name), { goesByName: true });
      const providerMeta = await access.providerMeta(name);
      return { provider: await access.provider(name), providerMeta: providerMeta && unmark(providerMeta) };
    });
  });
}
