import { useEffect, useEffectEvent, useState } from 'react';
import type { Completion, Observations, ValueView } from '../../electron/common/contract/assistance.ts';
import type { Request } from '../../electron/common/contract/requests.ts';
import { call } from './bridge.ts';
import { allSaved } from './documents.ts';
import { onEvent } from './events.ts';
import type { TypeReference } from './navigation.ts';
import { workspaceStore } from './workspace-store.ts';

const VALUE_PAUSE_MS = 80;
const NOTHING_OBSERVED: Observations = new Map();

/** Each counts the times that earlier answers may have gone out of date. */
const useVersions = workspaceStore(() => ({ values: 0, observations: 0 }));

const noteValues = (): void => useVersions.setState(({ values }) => ({ values: values + 1 }));
const noteObservations = (): void =>
  useVersions.setState(({ observations }) => ({ observations: observations + 1 }));

/** The references that could stand at a place. They come filtered and ranked. Never rejects. */
export async function completeReference(
  request: Request<'completeReference'>,
): Promise<readonly Completion[]> {
  return call('completeReference', request).catch(() => []);
}

/** The latest answer about a subject. It stays while a newer one is fetched, so that nothing flickers. */
function useLatest<Answer>(
  subject: string | undefined,
  version: string | number,
  delay: number,
  ask: () => Promise<Answer>,
): Answer | undefined {
  const [latest, setLatest] = useState<{ subject: string; answer: Answer | undefined }>();
  const start = useEffectEvent(ask);
  useEffect(() => {
    if (subject === undefined) return undefined;
    let wanted = true;
    const settle = async (): Promise<void> => {
      const answer = await start().catch(() => undefined);
      if (wanted) setLatest({ subject, answer });
    };
    const timer = setTimeout(() => void settle(), delay);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [subject, version, delay]);
  return latest?.subject === subject ? latest?.answer : undefined;
}

/** What an expression in a block comes to now. Undefined without a source, and until the first answer. */
export function useExpressionValue(block: string, source: string | undefined): ValueView | undefined {
  const version = useValuesVersion();
  return useLatest(source?.trim() ? block : undefined, `${version} ${source}`, VALUE_PAUSE_MS, async () => {
    await allSaved();
    return call('expressionValue', { block, source: source ?? '' });
  });
}

/** By the names that lead to an argument, joined with dots: `ingress.protocol`. Call it once a form. */
export function useObservations(type: TypeReference | undefined): Observations {
  const version = useVersions(({ observations }) => observations);
  const ask = async (): Promise<Observations | undefined> => type && call('observations', type);
  return useLatest(type && JSON.stringify(type), version, 0, ask) ?? NOTHING_OBSERVED;
}

/** For when a field takes the keyboard. What it finds arrives through `useObservations`; repeating it is free. */
export function revealAllowedValues(type: TypeReference, names: readonly string[]): void {
  call('probeArgument', { type, names }).catch(() => undefined);
}

export const useValuesVersion = (): number => useVersions(({ values }) => values);

onEvent('problems', noteValues);
onEvent('state-changed', noteValues);
onEvent('observed', noteObservations);
onEvent('schema-changed', noteObservations);
