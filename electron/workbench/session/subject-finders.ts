import type { Session } from './session.ts';
import type { SubjectSource } from './subject-source.ts';

/** Gives the subjects that an id names, if it holds them. */
type Finder = (planId: string) => SubjectSource | undefined;

const finders = new WeakMap<Session, readonly Finder[]>();

/** Lets the window ask for the lines and secrets of values that belong to no workspace. */
export function offerSubjects(session: Session, finder: Finder): void {
  finders.set(session, [...(finders.get(session) ?? []), finder]);
}

export function offeredSubjects(session: Session, planId: string | undefined): SubjectSource | undefined {
  if (planId === undefined) return undefined;
  return finders
    .get(session)
    ?.map((find) => find(planId))
    .find(Boolean);
}
