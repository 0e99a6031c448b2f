import { countOf } from '../../../electron/common/changes/describe.ts';
import type { StateConfiguration, StateProviderView } from '../../../electron/common/contract/drift.ts';
import { askFirst } from '../../components/confirmation.tsx';
import { call } from '../../stores/bridge.ts';
import { onEvent } from '../../stores/events.ts';
import { attempt } from '../../stores/failure.ts';
import { showScreen } from '../../stores/navigation.ts';
import { type StateFile, stateFileUpdater, useStateFile } from '../../stores/state-file.ts';

export interface Configured extends StateConfiguration {
  readonly provider: StateProviderView;
}

export const configurationsIn = (providers: readonly StateProviderView[] = []): Configured[] =>
  providers.flatMap((provider) => provider.configurations.map((each) => ({ ...each, provider })));

export const takesSettings = ({ schema }: StateProviderView): boolean =>
  schema !== undefined && schema.attributes.size + schema.blocks.size > 0;

export const canRefresh = ({ setup, pending, progress, isUnfinished }: StateFile): boolean =>
  setup?.providers !== undefined && pending === 0 && !progress && !isUnfinished;

export function showConfiguration(name: string): void {
  useStateFile.setState({ tab: 'providers', chosenConfiguration: name });
}

async function run(configurations: readonly Configured[]): Promise<void> {
  const update = stateFileUpdater();
  const { settings } = useStateFile.getState();
  showScreen('drift');
  update(() => ({ tab: 'drift', progress: {} }));
  try {
    const drift = await call(
      'refreshStateFile',
      configurations.map(({ name }) => ({ name, text: settings.get(name) ?? '' })),
    );
    update(() => ({ drift, usedSettings: settings }));
  } finally {
    update(() => ({ progress: undefined }));
  }
}

export function startRefresh(): void {
  const { setup, settings, leftOut } = useStateFile.getState();
  const wanted = configurationsIn(setup?.providers).filter(
    ({ name, count }) => count > 0 && !leftOut.has(name),
  );
  const bare = wanted.filter(
    ({ name, isDefault, provider }) => !isDefault && takesSettings(provider) && !settings.get(name)?.trim(),
  );
  const start = (): void => void attempt(() => run(wanted));
  if (bare.length === 0) return start();
  askFirst({
    title: `Refresh ${countOf(bare.length, 'configuration')} without settings?`,
    body: (
      <p>
        <code>{bare.map(({ name }) => name).join(', ')}</code> had a provider block of its own. Without its
        settings, the provider may look in another region or account, where the objects seem to be gone.
      </p>
    ),
    action: 'Refresh anyway',
    run: start,
  });
}

export function cancelRefresh(): Promise<void> {
  useStateFile.setState(({ progress }) => ({ progress: progress && { ...progress, isStopping: true } }));
  return attempt(() => call('cancelStateRefresh'));
}

onEvent('drift-progress', ({ counts }) =>
  useStateFile.setState(({ progress }) => ({ progress: progress && { ...progress, counts } })),
);
