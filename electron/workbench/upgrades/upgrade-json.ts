// The two formats that docs/upgrades.md describes. Within version 1, fields and values are only ever added.
import type { ProviderBinary } from '../../catalog/binary.ts';
import { formatProviderAddress } from '../../common/addresses/provider.ts';
import { type Json, jsonNumber, jsonObject } from '../../common/json/json.ts';
import {
  type BinaryFacts,
  type ComparedProblems,
  isOneWay,
  type Rehearsal,
  verdictOf,
} from '../../common/upgrades/rehearsal.ts';
import { countByImpact, type EntryKind, type SchemaChange } from '../../common/upgrades/schema-diff.ts';
import type { Diagnostic } from '../../common/values/diagnostics.ts';
import { isSensitive } from '../../common/values/marks.ts';
import { stepSelector } from '../../common/values/path.ts';
import { nullValue, type Value } from '../../common/values/value.ts';
import { knownJson, sensitiveMask, unknownMask } from '../plan-json-values.ts';
import type { Presented } from '../session/subjects.ts';
import { hiddenAlike } from './stored-secrets.ts';

const FORMAT_VERSION = '1.0';

const KIND_NAMES: Readonly<Record<EntryKind, string>> = {
  provider: 'provider',
  providerMeta: 'provider_meta',
  resource: 'resource',
  data: 'data_source',
  ephemeral: 'ephemeral_resource',
  list: 'list_resource',
  action: 'action',
  stateStore: 'state_store',
  identity: 'identity',
  function: 'function',
};

const binaryFields = ({ path, version }: BinaryFacts): Record<string, Json> => ({
  path,
  version: version ?? null,
});

export function schemaDiffJson(
  old: ProviderBinary,
  current: ProviderBinary,
  changes: readonly SchemaChange[],
): Json {
  const side = (binary: ProviderBinary): Json =>
    jsonObject({ provider: formatProviderAddress(binary.address), ...binaryFields(binary) });
  return jsonObject({
    format_version: FORMAT_VERSION,
    old: side(old),
    new: side(current),
    counts: jsonObject(countByImpact(changes)),
    changes: changes.map(({ impact, change, subject, name, before, after, note, places }) =>
      jsonObject({
        impact,
        change,
        subject,
        name: name || undefined,
        before,
        after,
        note,
        places: places.map(({ kind, type, count, paths }) =>
          jsonObject({ kind: KIND_NAMES[kind], type: type || undefined, count, paths }),
        ),
      }),
    ),
  });
}

/** Not by `mapChildren`, which would merge a set's elements once their secrets are gone. */
function withoutSecrets(value: Value): Value {
  if (isSensitive(value)) return nullValue();
  if ('items' in value) return { ...value, items: value.items.map(withoutSecrets) };
  if (!('entries' in value)) return value;
  return { ...value, entries: new Map([...value.entries].map(([key, item]) => [key, withoutSecrets(item)])) };
}

/** The masks of a plan's JSON, but a secret itself is null. */
function valueFields(
  sides: { readonly before: Value; readonly after: Value } | undefined,
): Record<string, Json> {
  if (!sides) return {};
  const [before, after] = hiddenAlike(sides.before, sides.after);
  return {
    before: knownJson(withoutSecrets(before)) ?? null,
    after: knownJson(withoutSecrets(after)) ?? null,
    after_unknown: unknownMask(withoutSecrets(after)),
    before_sensitive: sensitiveMask(before),
    after_sensitive: sensitiveMask(after),
  };
}

export function rehearsalJson(
  { view, subjects }: Presented<Rehearsal>,
  diagnosticsJson: (diagnostics: readonly Diagnostic[]) => Json,
): Json {
  const problemsJson = ({ introduced, existing, resolved }: ComparedProblems): Json =>
    jsonObject({
      introduced: diagnosticsJson(introduced),
      existing: diagnosticsJson(existing),
      resolved: diagnosticsJson(resolved),
    });
  const objects = view.state.objects.map((object) =>
    jsonObject({
      address: object.address,
      outcome: object.outcome,
      schema_version_before: object.versionBefore,
      schema_version_after: object.versionAfter ?? null,
      refreshed: object.refreshed,
      drifted: object.drifted,
      one_way: object.oneWay !== undefined,
      one_way_reason: object.oneWay,
      exposed: object.exposed.map((path) =>
        path.map(stepSelector).map((step) => (typeof step === 'number' ? jsonNumber(step) : step)),
      ),
      ...valueFields(
        object.outcome === 'changed' || object.outcome === 'gone' ? subjects.get(object.key) : undefined,
      ),
      problems: problemsJson(object.problems),
    }),
  );
  const changes = view.plan.changes.map(({ address, kind, existing, key }) =>
    jsonObject({ address, action: kind, existing, ...valueFields(subjects.get(key)) }),
  );
  return jsonObject({
    format_version: FORMAT_VERSION,
    provider: view.provider,
    old: view.old ? jsonObject(binaryFields(view.old)) : null,
    new: jsonObject(binaryFields(view.new)),
    verdict: verdictOf(view),
    one_way: isOneWay(view),
    notices: diagnosticsJson(view.notices),
    validation: jsonObject({ problems: problemsJson(view.validation) }),
    state: jsonObject({ objects, problems: problemsJson(view.state.problems) }),
    plan: jsonObject({ outcome: view.plan.outcome, changes, problems: problemsJson(view.plan.problems) }),
  });
}
