import { Cable, CircleAlert, CircleCheck, FolderSearch, ShieldAlert, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { isPublicRegistry } from '../../../electron/common/addresses/provider.ts';
import {
  type PackageView,
  type RequirementView,
  standingOf,
} from '../../../electron/common/contract/catalog.ts';
import type { CatalogView } from '../../../electron/common/contract/providers.ts';
import type { SideItem, SideSection } from '../../components/side-list.tsx';
import { PLACES_ID } from './catalog-store.ts';
import { PROCESSES_ITEM } from './launch/processes.tsx';
import { PackageDetail } from './package-detail.tsx';
import { PlacesDetail } from './places-detail.tsx';
import { RequirementDetail, toneOf } from './requirement-detail.tsx';

export interface ProviderItem extends SideItem {
  /** What the filter looks through. */
  readonly words: string;
  readonly detail: ReactNode;
  readonly needsAttention?: boolean;
}

const noteOf = (text: string | undefined): ReactNode => text && <span className="side-version">{text}</span>;

function shortAddress(address: string): string {
  const [host = '', ...rest] = address.split('/');
  return isPublicRegistry(host) ? rest.join('/') : address;
}

function requirementItem(requirement: RequirementView, { places }: CatalogView): ProviderItem {
  const { address, names, status, selected, attached } = requirement;
  const tone = toneOf(requirement);
  const found = attached ? Cable : tone === 'update' ? TriangleAlert : CircleCheck;
  const Icon = { found, missing: CircleAlert, mismatch: ShieldAlert, blocked: ShieldAlert }[status];
  return {
    // A name outlasts a change of address.
    id: `needed ${names[0] ?? address}`,
    label: names[0] ?? shortAddress(address),
    mark: (
      <Icon className={`tone-${tone}`} role="img" aria-hidden={false} aria-label={standingOf(requirement)} />
    ),
    note: noteOf(attached ? 'attached' : selected?.version),
    words: [address, ...names].join(' '),
    detail: <RequirementDetail key={address} requirement={requirement} places={places} />,
    needsAttention: status !== 'found',
  };
}

function packageItems({ packages, platform }: CatalogView): ProviderItem[] {
  const groups = new Map<string, PackageView[]>();
  for (const view of packages) {
    const address = view.address ?? view.type;
    groups.set(address, [...(groups.get(address) ?? []), view]);
  }
  const labels = [...groups.keys()].map(shortAddress);
  return [...groups].map(([address, copies]) => {
    const short = shortAddress(address);
    const hasTwin = labels.indexOf(short) !== labels.lastIndexOf(short);
    const more = new Set(copies.map(({ version }) => version)).size - 1;
    return {
      id: `present ${address}`,
      label: hasTwin ? `${short} (${address.split('.')[1]})` : short,
      note: noteOf(`${copies[0]?.version ?? ''}${more > 0 ? ` +${more}` : ''}`),
      words: [address, ...copies.map(({ version }) => version)].join(' '),
      detail: <PackageDetail key={address} address={address} packages={copies} platform={platform} />,
    };
  });
}

export function sectionsOf(catalog: CatalogView): SideSection<ProviderItem>[] {
  const places = {
    id: PLACES_ID,
    label: 'Folders and trust',
    isProse: true,
    mark: <FolderSearch className="muted" />,
    words: 'folders and trust',
    detail: <PlacesDetail catalog={catalog} />,
  };
  const needed = catalog.requirements.map((each) => requirementItem(each, catalog));
  return [
    { id: 'This workspace', items: needed.length > 0 ? [...needed, PROCESSES_ITEM] : [] },
    { id: 'Search', items: [places] },
    { id: 'On this machine', items: packageItems(catalog) },
  ];
}
