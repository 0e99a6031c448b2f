import { type KeyboardEvent, type ReactNode, useId, useRef, useState } from 'react';
import { reveal } from './field-focus.ts';

export interface Suggestion {
  readonly text: string;
  readonly detail?: string;
  /** It is only the way to something that fits. */
  readonly isPartial?: boolean;
  readonly take: () => void;
}

export interface Offer {
  readonly heading: string;
  readonly suggestions: readonly Suggestion[];
  /** The one that Enter takes, or -1. */
  readonly active: number;
  /** Shown if there are no suggestions. Without it, nothing is. */
  readonly whenEmpty?: string;
}

interface Suggestions {
  /** An answer that a later call or `close` has overtaken is dropped. */
  readonly show: (offer: Offer | Promise<Offer | undefined> | undefined) => void;
  readonly close: () => void;
  readonly isOpen: boolean;
  /** Prevents the default of the keys that it uses. */
  readonly handleKey: (event: KeyboardEvent) => void;
  readonly aria: { 'aria-controls'?: string; 'aria-activedescendant'?: string };
  readonly popup: ReactNode;
}

/** In the top layer, where no card clips it. */
const raise = (element: HTMLElement | null): void => element?.showPopover();

/** A list under a text box, worked with the arrow keys while the box keeps the keyboard. */
export function useSuggestions(): Suggestions {
  const [offer, setOffer] = useState<Offer>();
  const latest = useRef(0);
  const id = useId();
  const close = (): void => {
    latest.current++;
    setOffer(undefined);
  };
  const show: Suggestions['show'] = (coming) => {
    const request = ++latest.current;
    void Promise.resolve(coming).then((found) => {
      const isWorthIt = found && (found.suggestions.length > 0 || found.whenEmpty !== undefined);
      if (request === latest.current) setOffer(isWorthIt ? found : undefined);
    });
  };
  const take = (suggestion: Suggestion): void => {
    close();
    suggestion.take();
  };
  const handleKey = (event: KeyboardEvent): void => {
    if (!offer || event.altKey || event.nativeEvent.isComposing) return;
    const { suggestions, active } = offer;
    const chosen = suggestions[active];
    if (event.key === 'Escape') close();
    else if (event.key === 'Enter' && chosen) take(chosen);
    else if (event.key === 'ArrowDown')
      setOffer({ ...offer, active: (active + 1) % (suggestions.length || 1) });
    else if (event.key === 'ArrowUp')
      setOffer({ ...offer, active: (active > 0 ? active : suggestions.length) - 1 });
    else return ['ArrowLeft', 'ArrowRight', 'Home', 'End'].includes(event.key) ? close() : undefined;
    event.preventDefault();
    event.stopPropagation();
  };
  const popup = offer && (
    <div
      ref={raise}
      popover="manual"
      className="popover suggestions"
      onMouseDown={(event) => event.preventDefault()}
    >
      <div className="caption">{offer.heading}</div>
      {offer.suggestions.length === 0 ? (
        <p className="muted">{offer.whenEmpty}</p>
      ) : (
        <div id={id} role="listbox" aria-label="Suggestions" tabIndex={-1}>
          {offer.suggestions.map((suggestion, index) => (
            <div
              key={suggestion.text}
              id={`${id}-${index}`}
              ref={index === offer.active ? reveal : undefined}
              role="option"
              aria-selected={index === offer.active}
              onClick={() => take(suggestion)}
            >
              <span className="ellipsis">
                {suggestion.text}
                {suggestion.isPartial && '…'}
              </span>
              <span className="ellipsis muted">{suggestion.detail}</span>
            </div>
          ))}
        </div>
      )}
    </div>
  );
  const aria = offer?.suggestions.length
    ? { 'aria-controls': id, 'aria-activedescendant': offer.active < 0 ? undefined : `${id}-${offer.active}` }
    : {};
  return { show, close, isOpen: offer !== undefined, handleKey, aria, popup };
}
