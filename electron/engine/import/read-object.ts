import { countOf } from '../../common/changes/describe.ts';
import type { RowVerdict } from '../../common/imports/status.ts';
import { quoteString } from '../../common/syntax/quote.ts';
import {
  type Diagnostic,
  DiagnosticError,
  errorDiagnostic,
  warningDiagnostic,
} from '../../common/values/diagnostics.ts';
import { valuesEqual } from '../../common/values/equality.ts';
import { attributeOf } from '../../common/values/value.ts';
import { type ImportKey, importStubs, readStub, type Stub } from '../lifecycle/import.ts';
import { refreshObject } from '../lifecycle/load.ts';
import type { LiveObject } from '../lifecycle/objects.ts';
import type { ObjectSession } from '../lifecycle/session.ts';

/** Why a row stays out. */
export class RowError extends DiagnosticError {
  readonly verdict: RowVerdict;

  constructor(verdict: RowVerdict, diagnostics: readonly Diagnostic[]) {
    super(diagnostics);
    this.verdict = verdict;
  }
}

export function refuse(verdict: RowVerdict, summary: string, detail: string): never {
  throw new RowError(verdict, [errorDiagnostic(summary, detail)]);
}

export interface Found {
  readonly key: ImportKey;
  readonly object: LiveObject;
  /** The provider gave objects of other types with it, so no `import` block can stand for it. */
  readonly hasCompanions: boolean;
}

// The protocol has no codes for these, so the words of the SDKs and of common APIs have to do.
const NOT_IMPORTABLE = /(?:doesn't|does not) support import|import (?:is )?not (?:implemented|supported)/i;
const MISSING =
  /not ?found|no ?such(?! host| file)|(?:doesn't|does not) exist|non-?existent|(?:couldn't|could not|unable to) find|\b404\b/i;
const MALFORMED =
  /(?:invalid|unexpected|wrong|malformed) (?:import|format|id\b)|could not be parsed|\.malformed\b/i;

function classified(error: unknown, { process, request }: ObjectSession, isReading: boolean): unknown {
  if (!(error instanceof DiagnosticError) || error instanceof RowError || process.alive === false)
    return error;
  if (NOT_IMPORTABLE.test(error.message))
    refuse('invalid', 'This type cannot be imported', `The provider does not import ${request.typeName}.`);
  if (MALFORMED.test(error.message)) return new RowError('invalid', error.diagnostics);
  // A read tells of a missing object by giving none. Its errors are about something else, such as the object's tags.
  return !isReading && MISSING.test(error.message) ? new RowError('not-found', error.diagnostics) : error;
}

function refuseSeveral(stubs: readonly Stub[]): never {
  const ids = stubs
    .slice(0, 10)
    .map(({ value }) => attributeOf(value, 'id'))
    .flatMap((id) => (id.kind === 'string' ? quoteString(id.value) : []));
  const which = ids.length > 0 ? `: ${ids.join(', ')}${stubs.length > ids.length ? ' and more' : ''}` : '';
  return refuse(
    'invalid',
    'Import gave several objects',
    `It stands for ${stubs.length}${which}. Give each its own row.`,
  );
}

async function importAndRead(
  session: ObjectSession,
  key: ImportKey,
  warn: (warning: Diagnostic) => void,
): Promise<Found> {
  const { typeName } = session.request;
  const stubs = await importStubs(session, key).catch((error: unknown) => {
    throw classified(error, session, false);
  });
  const own = stubs.filter((stub) => stub.typeName === typeName);
  const others = [...new Set(stubs.map((stub) => stub.typeName))]
    .filter((type) => type !== typeName)
    .join(', ');
  if (own.length > 1) refuseSeveral(own);
  const [stub] = own;
  if (!stub && others)
    refuse('invalid', 'Import gave another type', `The provider found ${others}, and no ${typeName}.`);
  const first = await readStub(session, stub);
  // The next plan reads the object once more, and may see more in it. Not so if reading has changed nothing.
  const object =
    first && stub && !valuesEqual(first.value, stub.value) ? await refreshObject(session, first) : first;
  if (!object)
    refuse(
      'not-found',
      'No such object',
      `The provider found no ${typeName} with this ${'id' in key ? 'id' : 'identity'}.`,
    );
  if (others) {
    const detail = `The provider also offered ${countOf(stubs.length - 1, 'object')} (${others}). Each needs its own row.`;
    warn(warningDiagnostic('Related objects are not imported', detail));
  }
  return { key, object, hasCompanions: others !== '' };
}

/** Rejects with `RowError` where the cause is plain. */
export function readObject(
  session: ObjectSession,
  key: ImportKey,
  warn: (warning: Diagnostic) => void,
): Promise<Found> {
  return importAndRead(session, key, warn).catch((error: unknown) => {
    throw classified(error, session, true);
  });
}
