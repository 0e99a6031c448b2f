import { useEffect, useEffectEvent, useState } from 'react';
import { type Diagnostic, diagnosticsOf } from '../../electron/common/values/diagnostics.ts';

/** Empty while it loads. */
export interface Loaded<Value> {
  readonly value?: Value;
  readonly failure?: readonly Diagnostic[];
}

/** Loads anew whenever the key changes, and not at all without one. */
export function useLoaded<Value>(
  key: string | undefined,
  load: (() => Promise<Value>) | undefined,
): Loaded<Value> {
  const [loaded, setLoaded] = useState<Loaded<Value> & { key?: string }>({});
  const start = useEffectEvent(() => load?.());
  useEffect(() => {
    if (key === undefined) return undefined;
    let wanted = true;
    start()?.then(
      (value) => wanted && setLoaded({ key, value }),
      (error: unknown) => wanted && setLoaded({ key, failure: diagnosticsOf(error) }),
    );
    return () => {
      wanted = false;
    };
  }, [key]);
  return loaded.key === key ? loaded : {};
}
