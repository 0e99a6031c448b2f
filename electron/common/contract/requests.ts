import type { z } from 'zod';
import { assistanceRequests } from './assistance.ts';
import { attachmentRequests } from './attachments.ts';
import { callRequests } from './calls.ts';
import { consentRequests } from './consent.ts';
import { desktopRequests } from './desktop.ts';
import { documentRequests } from './documents.ts';
import { driftRequests } from './drift.ts';
import { importRequests } from './imports.ts';
import { installRequests } from './installs.ts';
import { launchRequests } from './launches.ts';
import { openingRequests } from './opening.ts';
import { providerRequests } from './providers.ts';
import { recordingRequests } from './recordings.ts';
import { resumingRequests } from './resuming.ts';
import { runRequests } from './runs.ts';
import { schemaRequests } from './schemas.ts';
import { tryoutRequests } from './tryouts.ts';
import { upgradeRequests } from './upgrades.ts';
import { variableRequests } from './variables.ts';

/** The argument of every call that the window can make. */
export const requests = {
  ...assistanceRequests,
  ...attachmentRequests,
  ...callRequests,
  ...consentRequests,
  ...desktopRequests,
  ...documentRequests,
  ...driftRequests,
  ...importRequests,
  ...installRequests,
  ...launchRequests,
  ...openingRequests,
  ...providerRequests,
  ...recordingRequests,
  ...resumingRequests,
  ...runRequests,
  ...schemaRequests,
  ...tryoutRequests,
  ...upgradeRequests,
  ...variableRequests,
};

export type Method = keyof typeof requests;
export type Request<Name extends Method> = z.infer<(typeof requests)[Name]>;
