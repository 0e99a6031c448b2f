import type { Request } from '../../electron/common/contract/requests.ts';
import type { VariableView } from '../../electron/common/contract/variables.ts';
import type { OutlineEntry } from '../../electron/common/forms/outline.ts';
import {
  SECRETS_FILE,
  secretName,
  withSecretVariable,
} from '../../electron/common/forms/secret-variables.ts';
import { type Slot, slotAt } from '../../electron/common/forms/slots.ts';
import { fail } from '../../electron/common/values/diagnostics.ts';
import { call } from './bridge.ts';
import { allSaved, useDocuments, writeFile } from './documents.ts';
import { type Draft, dropDrafts, isAt, useDrafts } from './drafts.ts';
import { showNotice } from './notices.ts';
import { useProblemStore } from './problems.ts';
import { reloading } from './reloading.ts';
import { workspaceStore } from './workspace-store.ts';

export const useVariables = workspaceStore<{ variables: readonly VariableView[] }>(() => ({ variables: [] }));

export const isMissing = ({ origin }: VariableView): boolean => origin === undefined;

export const reloadVariables = reloading(
  // What keeps them from being read is listed among the problems.
  () => call('variables').catch(() => []),
  (variables) => useVariables.setState({ variables }),
);

export async function setVariable(request: Request<'setVariable'>): Promise<void> {
  await allSaved();
  await call('setVariable', request);
  useProblemStore.setState({ fromRun: [] });
  await reloadVariables();
}

function placeOf({ block, path }: Draft): { entry: OutlineEntry; slot: Slot } {
  const entry = useDocuments.getState().outline.find(({ key }) => key === block);
  const slot = entry && slotAt(entry.file.text, entry.block, path);
  return entry && slot
    ? { entry, slot }
    : fail('The field of this secret is gone', '', { address: block, path });
}

async function store(draft: Draft): Promise<void> {
  const { secret, path, text } = draft;
  if (!secret || !useDrafts.getState().drafts.includes(draft)) return;
  const { block } = placeOf(draft).entry;
  let name = block.labels[0]?.value ?? '';
  // A default cannot refer to a variable, but its own variable can take it as its value.
  if (block.type === 'variable') await setVariable({ name, text, save: true });
  else {
    await allSaved();
    // The value first: if it cannot be saved, nothing has changed and the draft is still there.
    name = await call('saveSecret', { name: secretName(block, path), source: secret.source });
    const { entry, slot } = placeOf(draft);
    writeFile(withSecretVariable(entry.file, slot, name, secret));
  }
  dropDrafts((other) => isAt(other, draft));
  showNotice(`Saved as var.${name} in ${SECRETS_FILE}`);
}

let storing: Promise<unknown> = Promise.resolve();

/** Gives a typed secret a variable. One at a time, so that asking twice makes only one. */
export function storeSecret(draft: Draft): Promise<void> {
  const stored = storing.then(() => store(draft));
  storing = stored.catch(() => undefined);
  return stored;
}

/** Takes the offer for every secret that still waits. One that fails stays a draft. */
export async function storeTypedSecrets(): Promise<void> {
  await Promise.allSettled(useDrafts.getState().drafts.map(storeSecret));
}
