import { Settings2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../../components/buttons.tsx';
import { attempt } from '../../stores/failure.ts';
import { showProviderSettings } from '../../stores/provider-settings.ts';
import { localName, useImportProviders } from './use-providers.ts';

/** Leads to a provider's region, address or credentials, unless it is known to take none. */
export function SettingsButton({ configuration }: { configuration: string }): ReactNode {
  const provider = useImportProviders().value?.find(({ name }) => name === localName(configuration));
  if (provider?.takesSettings === false) return undefined;
  return (
    <Button icon={Settings2} onPress={() => attempt(() => showProviderSettings(configuration))}>
      Settings of {configuration}
    </Button>
  );
}
