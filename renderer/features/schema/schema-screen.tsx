import './schema.css';
import { type ReactNode, useEffect } from 'react';
import { deferred } from '../../components/deferred.tsx';
import { SidePane } from '../../components/side-pane.tsx';
import { goBack, goForward, placeKey, useSchemaBrowser } from '../../stores/schema-browser.ts';
import { Overview } from './overview.tsx';
import { Toolbar } from './toolbar.tsx';
import { TypeList } from './type-list.tsx';

const TypeDetail = deferred(async () => (await import('./type-detail.tsx')).TypeDetail);

const MOUSE_BUTTONS = new Map([
  [3, goBack],
  [4, goForward],
]);

export function SchemaScreen(): ReactNode {
  const place = useSchemaBrowser((state) => state.place);
  useEffect(() => {
    const navigate = ({ button }: MouseEvent): void => MOUSE_BUTTONS.get(button)?.();
    window.addEventListener('mouseup', navigate);
    return () => window.removeEventListener('mouseup', navigate);
  }, []);
  return (
    <>
      <SidePane label="Type list" side="left" className="sidebar type-list">
        <TypeList />
      </SidePane>
      <div className="schema-page">
        <Toolbar reference={place.reference} />
        <div key={placeKey(place)} className="pane" tabIndex={-1}>
          {place.reference ? <TypeDetail reference={place.reference} path={place.path} /> : <Overview />}
        </div>
      </div>
    </>
  );
}
