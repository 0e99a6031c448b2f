import { factsOf, METHODS } from '../../../common/calls/methods.ts';
import type { CallDetail, MethodChoice } from '../../../common/contract/call-views.ts';
import type { callRequests } from '../../../common/contract/calls.ts';
import type { HandlersOf } from '../../../common/contract/contract.ts';
import type { Request } from '../../../common/contract/requests.ts';
import { fail } from '../../../common/values/diagnostics.ts';
import { hasMethod } from '../../../plugin/protocols.ts';
import { Composer } from '../calls/composer.ts';
import { callText } from '../calls/copy.ts';
import { type Destination, destinationOf } from '../calls/destination.ts';
import { callDetail } from '../calls/detail.ts';
import { type Bench, draftFromCall, draftFromNothing } from '../calls/drafts.ts';
import { CallFeed } from '../calls/feed.ts';
import type { Reveals } from '../calls/grid.ts';
import { logPage } from '../calls/logs.ts';
import { namesFor } from '../calls/read-request.ts';
import { callSources } from '../calls/sources.ts';
import { providerNamed } from '../schemas.ts';
import type { Session } from '../session.ts';

function methodChoices({ protocol, schema }: Destination): MethodChoice[] {
  return METHODS.map((method) => {
    const { about = 'provider' } = factsOf(method);
    if (!hasMethod(protocol, method)) return { method, obstacle: `not in protocol ${protocol}` };
    const lacksTypes = about !== 'provider' && namesFor({ method, schema }).length === 0;
    return lacksTypes ? { method, obstacle: 'nothing in the schema' } : { method };
  });
}

export function callHandlers(session: Session): HandlersOf<typeof callRequests> {
  const { calls: live } = session;
  const sources = callSources(session);
  const composer = new Composer(live);
  let feed: CallFeed | undefined;

  const bench = (): Bench => ({
    workspace:
      session.workspaceIfOpen ??
      fail('No workspace is open', 'Open one that uses the provider, or its binary, to send it a call.'),
    live,
    isByHand: composer.isByHand,
  });
  const destination = async (name: string): Promise<Destination> =>
    destinationOf(providerNamed(await session.workspace.providers(), name));
  const detail = ({ source, id }: Request<'callDetail'>, reveals?: Reveals): CallDetail | undefined =>
    callDetail(sources.get(source), id, source === undefined ? composer.originalOf(id) : undefined, reveals);
  const unwatch = (): void => {
    feed?.close();
    feed = undefined;
  };

  return {
    watchCalls({ source }) {
      unwatch();
      feed = new CallFeed(
        sources.get(source),
        (call) => source === undefined && composer.isByHand(call),
        () => session.options.emit({ kind: 'calls-changed' }),
      );
    },
    unwatchCalls: unwatch,
    callUpdates: () => feed?.updates() ?? { rows: [], removed: [], dropped: 0, hasMore: false },
    clearCalls: () => live.clear(),
    closeCallSource: (source) => sources.remove(source),
    callDetail: (request) => detail(request),
    callText: ({ source, id, format }) => callText(sources.get(source), id, format),
    revealCallSecret({ secret, ...call }) {
      const reveals: Reveals = new Map();
      detail(call, reveals);
      return reveals.get(secret)?.() ?? fail('This value is no longer kept');
    },
    callLogs: async (request) => ({
      ...(await logPage(sources.get(request.source), request)),
      capturedLevel: live.logLevel,
    }),
    async setCallLogLevel({ level }) {
      live.logLevel = level;
      // A plan would take over a process that was started before. One that is under way keeps its own.
      const workspace = session.workspaceIfOpen;
      if (workspace && !workspace.checker.live.lastRun.busy)
        await workspace.project.pool.processes.stop(({ isConfigured }) => !isConfigured);
    },
    callMethods: async (provider) => methodChoices(await destination(provider)),
    callTypes: async ({ provider, method }) =>
      namesFor({ method, schema: (await destination(provider)).schema }),
    draftResend: async ({ source, id }) =>
      composer.open(await draftFromCall(bench(), sources.source(source), id)),
    draftCall: async (request) => composer.open(await draftFromNothing(bench(), request)),
    checkCallDraft: (request) => composer.check(request),
    fillCallDraft: (request) => composer.fill(request),
    sendCallDraft: (request) => composer.send(request),
    cancelSentCall: () => composer.cancel(),
  };
}
