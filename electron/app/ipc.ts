import { ipcMain, type WebContents } from 'electron';
import { z } from 'zod';
import {
  CALL_CHANNEL,
  EVENT_CHANNEL,
  type Handlers,
  type Reply,
  type WindowEvent,
} from '../common/contract/contract.ts';
import { type Method, type Request, requests } from '../common/contract/requests.ts';
import { diagnosticsOf, fail } from '../common/values/diagnostics.ts';

const BATCH_MS = 50;

export interface EventSender {
  readonly emit: (event: WindowEvent) => void;
  readonly flush: () => void;
}

export function createEventSender(page: WebContents): EventSender {
  const batch: WindowEvent[] = [];
  const flush = (): void => {
    const events = batch.splice(0);
    if (events.length > 0 && !page.isDestroyed()) page.send(EVENT_CHANNEL, events);
  };
  return {
    emit: (event) => {
      if (batch.push(event) === 1) setTimeout(flush, BATCH_MS);
    },
    flush,
  };
}

const isMethod = (name: unknown): name is Method => typeof name === 'string' && Object.hasOwn(requests, name);

function dispatch<Name extends Method>(handlers: Handlers, method: Name, request: unknown): unknown {
  const parsed = requests[method].safeParse(request);
  if (!parsed.success) fail(`Invalid arguments for ${method}`, z.prettifyError(parsed.error));
  return handlers[method](parsed.data as Request<Name>);
}

/** Answers the calls of this page's top frame, while it shows the app, and nobody else's. */
export function serveCalls(page: WebContents, origin: string, handlers: Handlers, events: EventSender): void {
  ipcMain.handle(
    CALL_CHANNEL,
    async ({ sender, senderFrame }, method: unknown, request: unknown): Promise<Reply<unknown>> => {
      try {
        if (sender !== page || senderFrame !== page.mainFrame || senderFrame.origin !== origin)
          fail('Unknown sender');
        if (!isMethod(method)) fail('Unknown method');
        return { result: await dispatch(handlers, method, request) };
      } catch (error) {
        return { failure: diagnosticsOf(error) };
      } finally {
        // What happened during a call arrives before its answer.
        events.flush();
      }
    },
  );
}
