// What the screen's buttons and its commands both do.
import type { TryoutView } from '../../../electron/common/contract/tryouts.ts';
import { freeName } from '../../../electron/common/forms/outline.ts';
import { withBlock } from '../../../electron/common/forms/rewrite.ts';
import { referenceKey } from '../../../electron/common/schema/search/listing-types.ts';
import { callSource } from '../../../electron/common/tryouts/function-form.ts';
import { blockSource, bodyOf, checkDraft, withoutSecrets } from '../../../electron/common/tryouts/source.ts';
import { askFirst } from '../../components/confirmation.tsx';
import { call } from '../../stores/bridge.ts';
import { showCalls, showCallsOf } from '../../stores/calls.ts';
import { useDocuments, writeFile } from '../../stores/documents.ts';
import { showBlock } from '../../stores/navigation.ts';
import { copyText, showNotice } from '../../stores/notices.ts';
import { type Tried, useTryouts } from './store.ts';

export const isWorking = (view: TryoutView | undefined): boolean =>
  view?.status === 'running' || view?.status === 'stopping';

/** Renewing and closing are never interrupted. */
export const canStop = (view: TryoutView | undefined): boolean =>
  isWorking(view) && !view?.steps.some(({ name }) => name === 'Renew' || name === 'Close');

export const canStart = ({ outcome, isUnfinished }: Tried): boolean =>
  !isUnfinished && !isWorking(outcome?.view) && outcome?.view.status !== 'open';

export const canInvoke = ({ outcome, isCurrent }: Tried): boolean =>
  isCurrent && outcome?.view.status === 'planned';

export const canCopyResult = ({ outcome }: Tried): boolean =>
  outcome?.view.reference.kind === 'list' ? outcome.items.length > 0 : (outcome?.view.hasResult ?? false);

/** The language has no `list` or `action` blocks. */
export const canBeAdded = ({ reference: { kind } }: Tried): boolean => kind !== 'list' && kind !== 'action';

export function start({ reference, text, limit, includesObjects, name, settings }: Tried): Promise<void> {
  useTryouts.setState(({ sent }) => ({
    sent: new Map(sent).set(referenceKey(reference), { text, limit, includesObjects, name, settings }),
  }));
  const configuration = name === undefined ? { settings } : { name };
  return call('startTryout', { reference, text, limit, includesObjects, configuration });
}

export function askToInvoke({ reference, name, outcome }: Tried): void {
  if (!outcome) return;
  askFirst({
    title: `Invoke ${reference.type}?`,
    body: (
      <>
        <p>
          It runs for real, with the planned arguments and{' '}
          {name === undefined ? 'the settings of this try-out' : `the provider configuration ${name}`}, and
          may change remote objects.
        </p>
        <p>State won’t record it, and it cannot be undone from here.</p>
      </>
    ),
    action: 'Invoke',
    danger: true,
    run: () => call('invokeTryout', { id: outcome.view.id, isConfirmed: true }),
  });
}

/** Configuring is filed under the provider's address, so one that got no further has no calls under its own. */
export function showCallsOfTryout({ address, steps }: TryoutView): void {
  if (steps.at(-1)?.name === 'Configure') showCalls('Configure');
  else showCallsOf(address);
}

export async function copyResult({ outcome }: Tried, format: 'hcl' | 'json'): Promise<void> {
  if (outcome)
    await copyText(
      await call('tryoutText', { id: outcome.view.id, format }),
      `the result as ${format.toUpperCase()}`,
    );
}

/** A function's call or a block's body, and a remark if it differs from the form. */
async function sourceOf(tried: Tried): Promise<{ source: string; remark: string }> {
  const { reference, text, name = reference.provider } = tried;
  checkDraft(text);
  const { entry } = await call('schemaEntry', reference);
  if (entry.kind === 'function')
    return { source: callSource(reference.provider, entry.name, entry.signature, text), remark: '' };
  const safe = withoutSecrets(text, entry.block);
  const remark = safe === text ? '' : ', with null in place of its secrets';
  return { source: bodyOf({ ...tried, configuration: name, text: safe }), remark };
}

export async function copySource(tried: Tried): Promise<void> {
  const { kind, type } = tried.reference;
  const { source, remark } = await sourceOf(tried);
  if (kind === 'function') await copyText(source, 'the call');
  else await copyText(blockSource(kind, [type, 'main'], source), `the block${remark}`);
}

export async function addToWorkspace(tried: Tried): Promise<void> {
  const { kind, type } = tried.reference;
  const { source, remark } = await sourceOf(tried);
  const { files, outline } = useDocuments.getState();
  const prefix = kind === 'function' ? 'output.' : `${kind}.${type}.`;
  const name = freeName(kind === 'function' ? type : 'main', (candidate) =>
    outline.some(({ address }) => address === prefix + candidate),
  );
  const flag = tried.outcome?.view.hasSecrets ? '\nsensitive = true' : '';
  writeFile(
    kind === 'function'
      ? withBlock(files, 'output', [name], `value = ${source}${flag}`)
      : withBlock(files, kind, [type, name], source),
  );
  showBlock(prefix + name);
  const settings =
    kind !== 'function' && tried.name === undefined ? '. The try-out’s settings were not added' : '';
  showNotice(`Added ${prefix}${name}${remark}${settings}`);
}
