import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ProviderView } from '../../../electron/common/contract/providers.ts';
import { warningDiagnostic } from '../../../electron/common/values/diagnostics.ts';
import { Button } from '../../components/buttons.tsx';
import { DebugBanners } from '../../components/debug-banners.tsx';
import { DiagnosticItem } from '../../components/diagnostics.tsx';
import { askForTrust } from '../../stores/consent.ts';
import { useDocuments } from '../../stores/documents.ts';
import { attempt } from '../../stores/failure.ts';
import { install } from '../../stores/installs.ts';
import { showScreen } from '../../stores/navigation.ts';
import { useSource } from '../../stores/source.ts';
import { dismissNotices, useStoredState } from '../../stores/state.ts';
import { useWorkspace } from '../../stores/workspace.ts';

const namesOf = (providers: readonly ProviderView[]): string =>
  new Intl.ListFormat('en-GB').format(providers.map(({ name }) => name));

/** What must not be missed, whichever screen is showing. */
export function Banners(): ReactNode {
  const providers = useWorkspace((state) => state.providers) ?? [];
  const files = useDocuments((documents) => documents.files);
  const { view, failure } = useStoredState();
  const blocked = providers.filter(({ status }) => status === 'blocked');
  const lacking = providers.filter(({ status, attached }) => status === 'unavailable' && !attached);
  // The editor shows these itself, and a banner would move it at each key.
  const typedIn = useSource((source) => source.typedIn);
  const errors = [
    ...files.filter(({ name }) => name !== typedIn).flatMap(({ diagnostics }) => diagnostics.slice(0, 1)),
    ...(failure ?? []),
  ];
  return (
    <div className="banners" role="status">
      {blocked.length > 0 && (
        <DiagnosticItem
          diagnostic={warningDiagnostic(
            `This folder brings its own program for ${namesOf(blocked)}`,
            'Nothing from it runs until you trust it.',
          )}
        >
          <Button onPress={askForTrust}>Trust folder…</Button>
        </DiagnosticItem>
      )}
      {lacking.length > 0 && (
        <DiagnosticItem
          diagnostic={warningDiagnostic(
            `This workspace ${lacking.some(({ path }) => path) ? 'cannot start' : 'lacks'} ${lacking.length === 1 ? 'the provider' : 'the providers'} ${namesOf(lacking)}`,
          )}
        >
          <Button variant="link" onPress={() => showScreen('providers')}>
            See why
          </Button>
          {lacking.some(({ path }) => !path) && (
            <Button icon={Download} onPress={() => install({})}>
              Install
            </Button>
          )}
        </DiagnosticItem>
      )}
      <DebugBanners />
      {errors.map((error, index) => (
        <DiagnosticItem key={index} diagnostic={error} />
      ))}
      {view?.notices.map((notice, index) => (
        <DiagnosticItem key={index} diagnostic={notice}>
          {index === 0 && (
            <Button onPress={() => attempt(dismissNotices)}>
              {view.notices.length > 1 ? 'Dismiss all' : 'Dismiss'}
            </Button>
          )}
        </DiagnosticItem>
      ))}
    </div>
  );
}
