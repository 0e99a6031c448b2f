import type { ReactNode } from 'react';
import type { Consents } from '../../../electron/common/contract/consent.ts';
import { Badge } from '../../components/badges.tsx';
import { Button } from '../../components/buttons.tsx';
import { call } from '../../stores/bridge.ts';
import { attempt } from '../../stores/failure.ts';
import { useWorkspace } from '../../stores/workspace.ts';
import { withdrawTrust } from './actions.tsx';
import { reloadCatalog } from './catalog-store.ts';
import { DetailSection } from './parts.tsx';

interface Row {
  readonly name: string;
  /** A line below the name. */
  readonly scope?: string;
  readonly badge?: ReactNode;
  /** Of its button, where the rows cannot be seen. */
  readonly label: string;
  readonly withdraw: () => Promise<void>;
}

function ConsentList({
  title,
  about,
  rows,
}: {
  title: string;
  about: string;
  rows: readonly Row[];
}): ReactNode {
  return (
    <DetailSection title={title}>
      <p className="muted">
        {about}
        {rows.length === 0 && ' There are none yet.'}
      </p>
      {rows.length > 0 && (
        <ul className="card">
          {rows.map(({ name, scope, badge, label, withdraw }, index) => (
            <li key={index} className="catalog-row compact">
              <div className="grow consent-name">
                <code>{name}</code>
                {scope && <p className="muted">{scope}</p>}
              </div>
              {badge}
              <Button variant="link" aria-label={label} onPress={withdraw}>
                Withdraw
              </Button>
            </li>
          ))}
        </ul>
      )}
    </DetailSection>
  );
}

const withdrawing = (request: () => Promise<void>) => (): Promise<void> =>
  attempt(() => request().then(reloadCatalog));

export function ConsentLists({ consents }: { consents: Consents }): ReactNode {
  const open = useWorkspace(({ workspace }) => workspace?.folder);
  return (
    <>
      <ConsentList
        title="Trusted folders"
        about="Programs that a folder holds or names run only once you trust it."
        rows={consents.trustedFolders.map((folder) => ({
          name: folder,
          badge: folder === open && <Badge tone="accent">open now</Badge>,
          label: `Withdraw trust from ${folder}`,
          withdraw: () => withdrawTrust(folder),
        }))}
      />
      <ConsentList
        title="Allowed paths"
        about="A workspace uses files outside its folder only where you allowed it."
        rows={consents.allowedPaths.map(({ from, path, access }) => ({
          name: path,
          scope: `For ${from === open ? 'this workspace' : from}`,
          badge: <Badge>{access === 'write' ? 'read and write' : 'read'}</Badge>,
          label: `Withdraw ${path} from ${from}`,
          withdraw: withdrawing(() => call('withdrawPath', { from, path })),
        }))}
      />
      <ConsentList
        title="Allowed providers"
        about="The window operates the providers that you opened or allowed, and asks about any other."
        rows={consents.allowedProviders.map((type) => ({
          name: type,
          label: `Withdraw ${type}`,
          withdraw: withdrawing(() => call('withdrawProvider', type)),
        }))}
      />
    </>
  );
}
