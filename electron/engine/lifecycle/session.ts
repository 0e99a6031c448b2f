import { formatProviderAddress } from '../../common/addresses/provider.ts';
import type { InstanceAddress } from '../../common/addresses/resource.ts';
import type { Schema } from '../../common/schema/schema.ts';
import { fail } from '../../common/values/diagnostics.ts';
import type { Value } from '../../common/values/value.ts';
import type { Answer, CallOptions, Deferrable } from '../../plugin/provider.ts';
import { typeSchema } from '../graph/build.ts';
import type { ProviderNode, ResourceNode } from '../graph/nodes.ts';
import type { EngineProvider } from '../providers.ts';
import { type ConfiguredProviders, providerMeta } from '../walk/configured-providers.ts';
import type { Report } from '../walk/report.ts';
import type { Walk } from '../walk/walk.ts';

/** All that the calls about one object have in common. */
export interface ObjectSession {
  readonly walk: Walk;
  readonly id: string;
  readonly address: InstanceAddress;
  readonly provider: ProviderNode;
  readonly process: EngineProvider;
  readonly schema: Schema;
  /** To spread into each request. */
  readonly request: { readonly typeName: string; readonly providerMeta?: Value };
  readonly options: CallOptions;
  /** Keeps an answer's warnings, and throws its errors. */
  accept<Given extends Answer & Deferrable>(answer: Given): Given;
}

/** As much of a session as reading a stored object takes, which needs no configuration. */
export interface ReadSession extends Omit<ObjectSession, 'walk' | 'provider'> {
  readonly walk: Pick<Walk, 'report'>;
  readonly provider: Pick<ProviderNode, 'address'>;
}

export interface SessionTarget {
  readonly id: string;
  readonly address: InstanceAddress;
  readonly provider: ProviderNode;
  /** Absent if the object's block is gone. */
  readonly node?: ResourceNode;
  /** Takes the provider's answers' diagnostics in place of the walk's report. */
  readonly report?: Report;
}

export async function openSession(
  walk: Walk,
  providers: Pick<ConfiguredProviders, 'of'>,
  target: SessionTarget,
): Promise<ObjectSession> {
  const { id, address, provider, node, report = walk.report } = target;
  return {
    walk,
    id,
    address,
    provider,
    process: providers.of(provider),
    schema: typeSchema(provider.provider, address),
    request: {
      typeName: address.type,
      providerMeta: node && (await providerMeta(walk, node.site, provider)),
    },
    options: { signal: walk.signal, address: id },
    accept(answer) {
      report.accept(answer.diagnostics, node, id);
      if (answer.deferred === undefined) return answer;
      const name = formatProviderAddress(provider.address.provider);
      return fail(
        'Provider deferred its answer',
        `${name} put this object off (${answer.deferred}), which it was not allowed to do.`,
      );
    },
  };
}
