import { FolderPlus } from 'lucide-react';
import type { ReactNode } from 'react';
import { countOf } from '../../../electron/common/changes/describe.ts';
import { ORIGINS, type PlaceView } from '../../../electron/common/contract/catalog.ts';
import type { CatalogView } from '../../../electron/common/contract/providers.ts';
import { Badge } from '../../components/badges.tsx';
import { Button } from '../../components/buttons.tsx';
import { addFolder, removeFolder } from './actions.tsx';
import { ConsentLists } from './consent-lists.tsx';
import { DetailSection } from './parts.tsx';

function contentsOf({ exists, providers, searched }: PlaceView): string {
  if (!searched) return 'turned off';
  return !exists ? 'does not exist' : providers === 0 ? 'no providers' : countOf(providers, 'provider');
}

export function PlaceList({ title, places }: { title: string; places: readonly PlaceView[] }): ReactNode {
  const add = (
    <Button variant="link" icon={FolderPlus} onPress={addFolder}>
      Add a folder…
    </Button>
  );
  const isReplaced = places.some(({ origin }) => origin === 'plugin-dir');
  return (
    <DetailSection title={title} action={!isReplaced && add}>
      <ul className="card">
        {places.map((place, index) => (
          <li key={index} className="catalog-row compact">
            <code className={place.providers > 0 && place.searched ? 'grow' : 'grow muted'}>
              {place.path}
            </code>
            {place.origin === 'added' && (
              <Button
                variant="link"
                aria-label={`Remove ${place.path}`}
                onPress={() => removeFolder(place.path)}
              >
                Remove
              </Button>
            )}
            <Badge>{ORIGINS[place.origin]}</Badge>
            <span className="muted place-contents">{contentsOf(place)}</span>
          </li>
        ))}
      </ul>
      {places.some(({ searched }) => !searched) && (
        <p className="muted">
          The provider_installation block of the CLI configuration turns the implicit mirrors off.
        </p>
      )}
      {isReplaced && <p className="muted">--plugin-dir replaces the usual search in this window.</p>}
    </DetailSection>
  );
}

export function PlacesDetail({ catalog }: { catalog: CatalogView }): ReactNode {
  const { places, cliConfigFiles } = catalog;
  return (
    <div className="stack provider-detail">
      <header className="pane-head">
        <h1>Folders and trust</h1>
      </header>
      <PlaceList title="Searched folders" places={places} />
      {cliConfigFiles.length > 0 && (
        <DetailSection title="CLI configuration">
          <ul className="card">
            {cliConfigFiles.map((file) => (
              <li key={file} className="catalog-row compact">
                <code>{file}</code>
              </li>
            ))}
          </ul>
        </DetailSection>
      )}
      <ConsentLists consents={catalog} />
    </div>
  );
}
