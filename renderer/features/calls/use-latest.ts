import { useEffect, useEffectEvent, useRef, useState } from 'react';
import { diagnosticsOf } from '../../../electron/common/values/diagnostics.ts';
import type { Loaded } from '../../stores/use-loaded.ts';

/** As `useLoaded`, for what changes all the time: the last answer stays, and one request is under way at most. */
export function useLatest<Value>(key: string, load: () => Promise<Value>): Loaded<Value> & { key?: string } {
  const [loaded, setLoaded] = useState<Loaded<Value> & { key?: string }>({});
  const isLoading = useRef(false);
  const start = useEffectEvent(load);
  useEffect(() => {
    if (isLoading.current || loaded.key === key) return;
    isLoading.current = true;
    const finish = (outcome: Loaded<Value>): void => {
      isLoading.current = false;
      setLoaded({ ...outcome, key });
    };
    start().then(
      (value) => finish({ value }),
      (error: unknown) => finish({ failure: diagnosticsOf(error) }),
    );
  }, [key, loaded]);
  return loaded;
}
