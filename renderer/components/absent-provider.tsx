import type { ReactNode } from 'react';
import type { ProviderView } from '../../electron/common/contract/providers.ts';
import { warningDiagnostic } from '../../electron/common/values/diagnostics.ts';
import { showScreen } from '../stores/navigation.ts';
import { Button } from './buttons.tsx';
import { DiagnosticItem } from './diagnostics.tsx';

interface Props {
  readonly provider: ProviderView;
  readonly consequence: string;
}

/** Stands in for what a provider's schema would show. The Providers screen has the details and the remedies. */
export function AbsentProvider({ provider: { name, problems }, consequence }: Props): ReactNode {
  const summary = problems[0]?.summary ?? `The provider ${name} is not available`;
  return (
    <DiagnosticItem diagnostic={warningDiagnostic(summary, consequence)}>
      <Button variant="link" onPress={() => showScreen('providers')}>
        Details
      </Button>
    </DiagnosticItem>
  );
}
