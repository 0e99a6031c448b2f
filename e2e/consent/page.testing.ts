import { randomUUID } from 'node:crypto';
import { onTestFinished } from 'vitest';
import { diagnosticsOf } from '../../electron/common/values/diagnostics.ts';
import type { Consent, Question } from '../../electron/workbench/session/desktop.ts';
import { sessionHandlers } from '../../electron/workbench/session/handlers/all.ts';
import { Session, type SessionOptions } from '../../electron/workbench/session/session.ts';
import { temporaryFolder } from '../support/folders.ts';
import { labEnv } from '../support/lab.ts';

export const ALLOW: Consent = { isChecked: false };

/** The main process as a page sees it, started on these paths. The user declines until `user.answer` is set. */
export async function pageOn(paths: string[], options: Partial<SessionOptions> = {}) {
  const user = { answer: undefined as Consent | undefined, asked: [] as Question[], choice: '' };
  const session = new Session({
    env: { ...labEnv(), XDG_CONFIG_HOME: temporaryFolder(), XDG_DATA_HOME: temporaryFolder() },
    desktop: {
      keychain: { isAvailable: () => false },
      choosePath: () => Promise.resolve(user.choice),
      ask: (question: Question) => Promise.resolve(user.asked.push(question)).then(() => user.answer),
    },
    emit: () => undefined,
    ...options,
  } as unknown as SessionOptions);
  onTestFinished(() => session.close());
  const call = sessionHandlers(session, paths);
  if (paths.length > 0) await call.open(paths);

  const plan = async () => (await call.plan({ mode: 'normal', replace: [], targets: [] }))!;
  return {
    session,
    user,
    call,
    plan,
    /** What was asked since the last look. */
    questions: () => user.asked.splice(0).map(({ message, detail }) => `${message}\n${detail}`),
    planProblems: () => plan().then(() => [], diagnosticsOf),
    apply: async () => call.apply({ planId: (await plan()).id }),
    async write(text: string) {
      const base = (await call.files(undefined)).find(({ name }) => name === 'main.tf')?.revision;
      await call.saveFile({ name: 'main.tf', text, base, revision: randomUUID() });
    },
  };
}
