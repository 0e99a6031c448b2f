import { randomBytes } from 'node:crypto';
import { objectId } from '../../common/addresses/resource.ts';
import type { ApplyCounts } from '../../common/changes/progress.ts';
import type { Value } from '../../common/values/value.ts';
import type { RemoteCall, StateEdit, StateWriter } from '../../state/model.ts';
import type { ProviderNode } from '../graph/nodes.ts';
import { Ephemerals } from '../lifecycle/ephemeral.ts';
import { type LiveObject, storedOf } from '../lifecycle/objects.ts';
import type { ExecutablePlan } from '../plan/plan.ts';
import { ConfiguredProviders } from '../walk/configured-providers.ts';
import type { ResourceInstance } from '../walk/resource-instances.ts';
import type { Walk } from '../walk/walk.ts';

export const put = (object: LiveObject, { provider }: ProviderNode): StateEdit => ({
  kind: 'put',
  object: storedOf(object, provider.schema),
});

/** What one apply has done so far. */
export class Applying {
  readonly walk: Walk;
  readonly planned: ExecutablePlan;
  readonly store: StateWriter;
  readonly providers: ConfiguredProviders;
  readonly ephemerals = new Ephemerals();
  /** By block, and then by instance address. */
  readonly instances = new Map<string, Map<string, ResourceInstance>>();
  /** By instance address: the planned value, until the real one replaces it. */
  readonly values: Map<string, Value>;
  /** By instance address: the object that its replacement has set aside. */
  readonly deposed = new Map<string, LiveObject>();
  readonly counts: { -readonly [Name in keyof ApplyCounts]: number } = {
    added: 0,
    changed: 0,
    destroyed: 0,
    imported: 0,
    forgotten: 0,
  };

  constructor(walk: Walk, planned: ExecutablePlan, store: StateWriter) {
    this.walk = walk;
    this.planned = planned;
    this.store = store;
    this.providers = new ConfiguredProviders(walk);
    this.values = new Map(planned.values);
  }

  /** After this returns, the call must follow without any wait: a Stop sent in between would miss it. */
  async announce(call: RemoteCall): Promise<void> {
    this.walk.throwIfCancelled();
    await this.store.announce(call);
    if (!this.walk.signal?.aborted) return;
    await this.store.commit([], call);
    this.walk.throwIfCancelled();
  }

  depose(object: LiveObject): LiveObject {
    let deposed: string;
    do deposed = randomBytes(4).toString('hex');
    while (this.store.state.objects.has(objectId(object.address, deposed)));
    return { ...object, deposed };
  }
}
