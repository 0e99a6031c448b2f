import { type ComponentType, type ReactNode, useEffect } from 'react';
import { create } from 'zustand';

const loaders: (() => Promise<void>)[] = [];

/**
 * A component whose code is not needed to start. Unlike `lazy`, it draws at once when `loadDeferred` has been
 * before it, and otherwise as soon as the code is there, where Suspense would wait 300 ms.
 */
export function deferred<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
): ComponentType<Props> {
  const useCode = create<{ Component?: ComponentType<Props>; failure?: unknown }>(() => ({}));
  const fetch = (): Promise<void> =>
    load().then(
      (Component) => useCode.setState({ Component }),
      (failure: unknown) => useCode.setState({ failure }),
    );
  loaders.push(fetch);
  return function Deferred(props: Props): ReactNode {
    const { Component, failure } = useCode();
    useEffect(() => void (Component ?? fetch()), [Component]);
    if (failure) throw failure;
    return Component && <Component {...props} />;
  };
}

export const loadDeferred = (): void => loaders.splice(0).forEach((fetch) => void fetch());
