import { formatProviderAddress } from '../../common/addresses/provider.ts';
import { objectId } from '../../common/addresses/resource.ts';
import type { ResourceChange } from '../../common/changes/plan.ts';
import { impliedType } from '../../common/schema/implied-type.ts';
import { type Diagnostic, fail } from '../../common/values/diagnostics.ts';
import { nullValue } from '../../common/values/value.ts';
import { loadObject, refreshObject } from '../../engine/lifecycle/load.ts';
import type { ReadSession } from '../../engine/lifecycle/session.ts';
import type { EngineProvider } from '../../engine/providers.ts';
import { failureOf, Report } from '../../engine/walk/report.ts';
import type { Secrets } from '../../plugin/secrets.ts';
import type { StoredObject } from '../../state/model.ts';
import { realChanges } from './real-changes.ts';
import { schemaOf } from './shown-value.ts';

export type Reading = { readonly diagnostics: readonly Diagnostic[] } & (
  | { readonly outcome: 'unchanged' | 'failed' }
  | {
      readonly outcome: 'changed' | 'vanished';
      /** Exactly as the provider has it. */
      readonly change: ResourceChange;
      /** The same, without the differences that are no drift. */
      readonly shown: ResourceChange;
    }
);

export interface Configured {
  readonly process: EngineProvider;
  /** What is masked in all that it says. */
  readonly secrets: Secrets;
}

/** Upgrades and reads one object. Never rejects. Only an answer without errors can say that it is gone. */
export async function readObject(
  { process, secrets }: Configured,
  stored: StoredObject,
  signal: AbortSignal,
): Promise<Reading> {
  const { address, deposed, provider, attributes } = stored;
  const id = objectId(address, deposed);
  const report = new Report();
  report.secrets = secrets;
  try {
    const name = formatProviderAddress(provider.provider);
    const schema =
      schemaOf(stored, process.schema) ??
      fail('Unknown resource type', `This version of ${name} has no ${address.type}. Choose another.`);
    const session: ReadSession = {
      id,
      address,
      process,
      schema,
      walk: { report },
      provider: { address: provider },
      request: { typeName: address.type },
      options: { signal, address: id },
      accept(answer) {
        report.accept(answer.diagnostics, undefined, id);
        return answer.deferred === undefined
          ? answer
          : fail('Provider deferred its answer', `${name} put this object off (${answer.deferred}).`);
      },
    };
    const loaded = await loadObject(session, stored);
    const current = await refreshObject(session, loaded);
    const { diagnostics } = report;
    const type = impliedType(schema.block);
    const change: ResourceChange = {
      address,
      deposed,
      provider,
      schema,
      action: current ? 'update' : 'delete',
      before: loaded.value,
      after: current?.value ?? nullValue(type),
      replacePaths: [],
    };
    if (!current) return { outcome: 'vanished', change, shown: change, diagnostics };
    const json = 'json' in attributes ? attributes.json : undefined;
    const after = realChanges({ stored: json, type }, loaded.value, current.value);
    return after
      ? { outcome: 'changed', change, shown: { ...change, after }, diagnostics }
      : { outcome: 'unchanged', diagnostics };
  } catch (error) {
    const diagnostics = failureOf(error).map((each) => ({ ...secrets.maskDiagnostic(each), address: id }));
    return { outcome: 'failed', diagnostics };
  }
}
