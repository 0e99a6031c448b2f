import { ShieldCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import {
  type NearMiss,
  ORIGINS,
  type PlaceView,
  type RequirementView,
  standingOf,
} from '../../../electron/common/contract/catalog.ts';
import type { ProviderView } from '../../../electron/common/contract/providers.ts';
import { Badge, type Tone } from '../../components/badges.tsx';
import { Button } from '../../components/buttons.tsx';
import { DiagnosticList } from '../../components/diagnostics.tsx';
import { askForTrust } from '../../stores/consent.ts';
import { attempt } from '../../stores/failure.ts';
import { showBlock } from '../../stores/navigation.ts';
import { briefly } from '../../stores/problems.ts';
import { hasSchema, useWorkspace } from '../../stores/workspace.ts';
import { askForSource, askToLock, askToReplace, askToUse, decide } from './actions.tsx';
import { AttachedSection } from './attached-section.tsx';
import { HashDecision } from './hash-decision.tsx';
import { InstallButtons } from './install-buttons.tsx';
import { Processes } from './launch/processes.tsx';
import { ProfileSection } from './launch/profile-section.tsx';
import { DetailSection, Facts, PackageRow, ProviderTitle } from './parts.tsx';
import { PlaceList } from './places-detail.tsx';

const STATUS: Readonly<Record<ProviderView['status'], string>> = {
  running: 'running',
  stopped: 'starts when needed',
  blocked: 'waits for your trust',
  unavailable: 'not available',
};

export function toneOf({ status, verdict, attached }: RequirementView): Tone {
  if (attached) return 'accent';
  if (status !== 'found') return status === 'blocked' ? 'update' : 'destroy';
  return verdict === 'verified' ? 'create' : verdict === 'unlocked' ? 'muted' : 'update';
}

function Selected({
  requirement,
  provider,
}: {
  requirement: RequirementView;
  provider?: ProviderView;
}): ReactNode {
  const { address, selected, reason, constraints, locked, verdict, hashes, status } = requirement;
  const chosen = selected?.origin === 'remembered';
  const lockable = status === 'found' && verdict !== 'verified' && selected?.origin !== 'dev-override';
  const actions = selected && (
    <>
      {lockable && selected.version && (
        <Button variant="link" onPress={() => askToLock(requirement, selected)}>
          Lock this package…
        </Button>
      )}
      {chosen && (
        <Button
          variant="link"
          onPress={() => attempt(() => decide({ decision: 'forget', provider: address }))}
        >
          Forget this choice
        </Button>
      )}
    </>
  );
  if (!selected) return undefined;
  return (
    <DetailSection title="Resolves to" action={actions}>
      <div className="card card-body">
        <Facts
          facts={{
            Version: selected.version,
            Binary: selected.path,
            Found: <span className="prose">{ORIGINS[selected.origin]}</span>,
            Why: reason && <span className="prose">{reason}</span>,
            Constraint: constraints,
            Locked: locked?.version,
            Hash: verdict === 'verified' && (hashes.find((hash) => locked?.hashes.includes(hash)) ?? ''),
            Protocol: provider?.protocol,
            Status: provider && <span className="prose">{STATUS[provider.status]}</span>,
          }}
        />
      </div>
    </DetailSection>
  );
}

function OtherPackage({ requirement, miss }: { requirement: RequirementView; miss: NearMiss }): ReactNode {
  const { remedies, address, reason } = miss;
  return (
    <PackageRow view={miss} note={`Not taken: ${reason}.`}>
      {remedies.includes('use') && (
        <Button onPress={() => askToUse(requirement, miss)}>Use this binary…</Button>
      )}
      {remedies.includes('replace') && address && (
        <Button onPress={() => askToReplace(requirement.address, address)}>Replace the address…</Button>
      )}
      {remedies.includes('lock') && (
        <Button onPress={() => askToLock(requirement, miss)}>Lock this version…</Button>
      )}
    </PackageRow>
  );
}

interface Props {
  readonly requirement: RequirementView;
  readonly places: readonly PlaceView[];
}

/** A provider that the workspace needs: what runs for it and why, or what can be done about it. */
export function RequirementDetail({ requirement, places }: Props): ReactNode {
  const { address, names, status, selected, close, onlyInState, attached } = requirement;
  const provider = useWorkspace(({ providers }) => providers?.find(({ name }) => names.includes(name)));
  // One that was found may still fail to start.
  const problems =
    status === 'found' &&
    provider?.status === 'unavailable' &&
    provider.path === (attached?.address ?? selected?.path)
      ? provider.problems
      : requirement.problems;
  return (
    <section className="stack provider-detail" aria-label={`Provider ${names[0] ?? address}`}>
      <header className="pane-head">
        <ProviderTitle address={address} />
        <div className="catalog-row-actions">
          <Badge tone={toneOf(requirement)}>{standingOf(requirement)}</Badge>
          {!attached && <InstallButtons requirement={requirement} />}
          {provider && hasSchema(provider) && (
            <Button onPress={() => showBlock(`provider.${provider.name}`)}>Settings</Button>
          )}
          {provider && <Button onPress={() => askForSource(provider)}>Change source…</Button>}
        </div>
      </header>
      {onlyInState && (
        <p className="muted">The configuration does not ask for it, but objects in state do.</p>
      )}
      {status === 'mismatch' ? (
        <HashDecision requirement={requirement} />
      ) : (
        <DiagnosticList diagnostics={status === 'missing' && !selected ? problems.map(briefly) : problems} />
      )}
      {status === 'blocked' && selected && (
        <div>
          <Button icon={ShieldCheck} onPress={askForTrust}>
            Trust this folder…
          </Button>
        </div>
      )}
      <Selected requirement={requirement} provider={provider} />
      {attached && <AttachedSection endpoint={attached} />}
      {status === 'found' && !attached && <Processes source={address} />}
      {close.length > 0 && (
        <DetailSection title={selected ? 'Also on this machine' : 'Came close'}>
          <ul className="card">
            {close.map((miss) => (
              <OtherPackage key={miss.path} requirement={requirement} miss={miss} />
            ))}
          </ul>
        </DetailSection>
      )}
      {!selected && !attached && (
        <PlaceList title="Looked in" places={places.filter(({ searched }) => searched)} />
      )}
      {!attached && <ProfileSection source={address} />}
    </section>
  );
}
