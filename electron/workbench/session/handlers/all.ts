import type { Handlers } from '../../../common/contract/contract.ts';
import type { Session } from '../session.ts';
import { assistanceHandlers } from './assistance.ts';
import { attachmentHandlers } from './attachments.ts';
import { callHandlers } from './calls.ts';
import { consentHandlers } from './consent.ts';
import { desktopHandlers } from './desktop.ts';
import { documentHandlers } from './documents.ts';
import { driftHandlers } from './drift.ts';
import { importHandlers } from './imports.ts';
import { installHandlers } from './installs.ts';
import { launchHandlers } from './launches.ts';
import { openingHandlers } from './opening.ts';
import { providerHandlers } from './providers.ts';
import { recordingHandlers } from './recordings.ts';
import { resumingHandlers } from './resuming.ts';
import { runHandlers } from './runs.ts';
import { schemaHandlers } from './schemas.ts';
import { tryoutHandlers } from './tryouts.ts';
import { upgradeHandlers } from './upgrades.ts';
import { variableHandlers } from './variables.ts';

/** `paths` are those of the command line. */
export function sessionHandlers(session: Session, paths: readonly string[]): Handlers {
  return session.grants.guard({
    ...assistanceHandlers(session),
    ...attachmentHandlers(session),
    ...callHandlers(session),
    ...consentHandlers(session),
    ...desktopHandlers(session),
    ...documentHandlers(session),
    ...driftHandlers(session),
    ...importHandlers(session),
    ...installHandlers(session),
    ...launchHandlers(session),
    ...openingHandlers(session, paths),
    ...providerHandlers(session),
    ...recordingHandlers(session),
    ...resumingHandlers(session),
    ...runHandlers(session),
    ...schemaHandlers(session),
    ...tryoutHandlers(session),
    ...upgradeHandlers(session),
    ...variableHandlers(session),
  });
}
