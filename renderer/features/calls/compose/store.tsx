import { changesRemote, methodTitle } from '../../../../electron/common/calls/methods.ts';
import type { CallDraft } from '../../../../electron/common/contract/call-views.ts';
import type { Request } from '../../../../electron/common/contract/requests.ts';
import { type Diagnostic, diagnosticsOf } from '../../../../electron/common/values/diagnostics.ts';
import { askFirst } from '../../../components/confirmation.tsx';
import { call } from '../../../stores/bridge.ts';
import { showCallSource } from '../../../stores/calls.ts';
import { attempt } from '../../../stores/failure.ts';
import { showScreen } from '../../../stores/navigation.ts';
import { workspaceStore } from '../../../stores/workspace-store.ts';
import { goToCall, sourceId } from '../store.ts';

interface Composing {
  /** The choice of a provider, a method and a type is on show. */
  readonly isPicking: boolean;
  readonly draft?: CallDraft;
  readonly text: string;
  /** What the form for its configuration holds. */
  readonly formBody: string;
  readonly setup?: string;
  readonly isSending: boolean;
  /** What came of sending that text. */
  readonly outcome?: { readonly text: string; readonly problems: readonly Diagnostic[] };
}

const CLOSED = { draft: undefined, text: '', formBody: '', setup: undefined, outcome: undefined } as const;

export const useComposing = workspaceStore<Composing>(() => ({
  ...CLOSED,
  isPicking: false,
  isSending: false,
}));

/** Asks first if that would lose edits that were never sent. */
function leavingDraft(action: () => unknown): unknown {
  const { draft, text, outcome } = useComposing.getState();
  if (!draft || text === draft.text || text === outcome?.text) return attempt(action);
  return askFirst({
    title: 'Discard the edited call?',
    body: <p>Your changes to {methodTitle(draft.method)} have not been sent.</p>,
    action: 'Discard',
    dismiss: 'Keep editing',
    danger: true,
    run: action,
  });
}

function open(draft: CallDraft): void {
  useComposing.setState({ ...CLOSED, draft, text: draft.text, setup: draft.setup, isPicking: false });
}

export const closeDraft = (): unknown => leavingDraft(() => useComposing.setState(CLOSED));

export const resend = (id: number): unknown =>
  leavingDraft(async () => open(await call('draftResend', { source: sourceId(), id })));

export function startComposing(): void {
  showScreen('calls');
  leavingDraft(() => useComposing.setState({ isPicking: true }));
}

export const compose = async (request: Request<'draftCall'>): Promise<void> =>
  open(await call('draftCall', request));

export function canSend(): boolean {
  const { draft, setup, isSending } = useComposing.getState();
  return draft !== undefined && setup !== undefined && !isSending;
}

async function deliver(request: Request<'sendCallDraft'>): Promise<void> {
  useComposing.setState({ isSending: true, outcome: undefined });
  const { id, problems } = await call('sendCallDraft', request).catch((error: unknown) => ({
    id: undefined,
    problems: diagnosticsOf(error),
  }));
  const isCurrent = useComposing.getState().draft?.id === request.draft;
  useComposing.setState({
    isSending: false,
    ...(isCurrent && { outcome: { text: request.text, problems } }),
  });
  if (id === undefined) return;
  if (sourceId() !== undefined) showCallSource();
  goToCall(id);
}

export async function send(): Promise<void> {
  const { draft, text, setup } = useComposing.getState();
  if (!draft || setup === undefined) return;
  const request = { draft: draft.id, text, setup, isConfirmed: false };
  if (!changesRemote(draft.method)) return deliver(request);
  const { problems } = await call('checkCallDraft', { draft: draft.id, text });
  if (problems.length > 0) return useComposing.setState({ outcome: { text, problems } });
  askFirst({
    title: `Send ${methodTitle(draft.method)} for ${draft.address ?? draft.typeName}?`,
    body: (
      <>
        <p>
          This call can create, change or destroy real objects. <strong>State will not record it</strong>, so
          what it creates is managed by nothing, and what it changes shows as drift.
        </p>
        <p>
          It goes to {draft.destination}. {draft.setups.find(({ id }) => id === setup)?.label}.
        </p>
      </>
    ),
    action: 'Send it',
    danger: true,
    run: () => void deliver({ ...request, isConfirmed: true }),
  });
}
