import './tryout.css';
import { FlaskConical } from 'lucide-react';
import type { ReactNode } from 'react';
import type { TryoutReference } from '../../../electron/common/contract/tryouts.ts';
import { referenceKey } from '../../../electron/common/schema/search/listing-types.ts';
import { Button } from '../../components/buttons.tsx';
import { DiagnosticList } from '../../components/diagnostics.tsx';
import { Loading, Placeholder } from '../../components/placeholder.tsx';
import { SidePane } from '../../components/side-pane.tsx';
import { showScreen } from '../../stores/navigation.ts';
import { useTryoutPlace } from '../../stores/tryouts.ts';
import { hasSchema, useWorkspace } from '../../stores/workspace.ts';
import { OfferList, useOffers } from './offers.tsx';
import { RequestPane } from './request-pane.tsx';
import { ResultPane } from './result-pane.tsx';
import { triedIn, useTryouts } from './store.ts';

function Panes({ reference }: { reference: TryoutReference }): ReactNode {
  const tried = triedIn(useTryouts(), reference);
  return (
    <>
      <RequestPane tried={tried} />
      <SidePane label="Result" side="right" className="inspector tryout-result narrow-lines stack">
        <ResultPane tried={tried} />
      </SidePane>
    </>
  );
}

export function TryoutScreen(): ReactNode {
  const { value: offers, failure } = useOffers();
  const reference = useTryoutPlace((place) => place.reference);
  const isAnyAbsent = useWorkspace(({ providers }) => providers?.some((each) => !hasSchema(each)));
  if (failure) {
    return (
      <Placeholder icon={FlaskConical} title="The providers’ schemas cannot be read">
        <DiagnosticList diagnostics={failure} />
      </Placeholder>
    );
  }
  if (!offers) return <Loading>Reading the schemas…</Loading>;
  if (offers.length === 0 && !reference) {
    return (
      <Placeholder
        icon={FlaskConical}
        title="Nothing to try"
        text={
          isAnyAbsent
            ? 'What a provider offers shows here once it can start.'
            : 'No provider of this workspace offers a function, a data source, an ephemeral resource, a list resource or an action.'
        }
      >
        <Button onPress={() => showScreen('providers')}>See the providers</Button>
      </Placeholder>
    );
  }
  return (
    <>
      <SidePane label="Offers" side="left" className="sidebar">
        <OfferList offers={offers} />
      </SidePane>
      {reference ? (
        <Panes key={referenceKey(reference)} reference={reference} />
      ) : (
        <Placeholder
          icon={FlaskConical}
          title="Pick something to try"
          text="Call a function, read a data source, open an ephemeral resource, list objects or invoke an action. Your files and state stay as they are."
        />
      )}
    </>
  );
}
