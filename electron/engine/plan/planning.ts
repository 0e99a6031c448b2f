import {
  formatAddress,
  formatBlockAddress,
  formatModulePath,
  type InstanceAddress,
  objectId,
} from '../../common/addresses/resource.ts';
import type { Action, PlanMode, ResourceChange } from '../../common/changes/plan.ts';
import { impliedType } from '../../common/schema/implied-type.ts';
import { valuesEqual } from '../../common/values/equality.ts';
import { nullValue, type Value } from '../../common/values/value.ts';
import type { StateEdit } from '../../state/model.ts';
import type { Dependencies } from '../graph/dependencies.ts';
import type { ProviderNode } from '../graph/nodes.ts';
import { append, include } from '../groups.ts';
import { Ephemerals } from '../lifecycle/ephemeral.ts';
import type { ImportKey } from '../lifecycle/import.ts';
import { loadObject, refreshObject } from '../lifecycle/load.ts';
import { type LiveObject, storedOf } from '../lifecycle/objects.ts';
import type { ObjectSession } from '../lifecycle/session.ts';
import { ConfiguredProviders } from '../walk/configured-providers.ts';
import type { Walk } from '../walk/walk.ts';
import type { StateEntry } from './moves.ts';
import type { Pattern } from './patterns.ts';
import type { Selection } from './selection.ts';

/** A change, with what applying it needs beyond what users see. */
export interface PlannedStep {
  /** Its `objectId`. */
  readonly id: string;
  readonly block: string;
  readonly change: ResourceChange;
  readonly provider: ProviderNode;
  /** For a destruction. That of an object which its replacement deposes is planned only then. */
  readonly private?: Uint8Array;
}

export interface PlanningInput {
  readonly mode: PlanMode;
  readonly dependencies: Dependencies;
  readonly selection: Selection;
  readonly entries: readonly StateEntry[];
  /** Instance addresses. */
  readonly replace: ReadonlySet<string>;
  /** By instance address, objects that have been read already, to plan as if `import` blocks named them. */
  readonly adopted?: ReadonlyMap<string, { readonly key: ImportKey; readonly object: LiveObject }>;
}

type ChangeFields = Pick<ResourceChange, 'action'> & Partial<ResourceChange>;

/** What one plan has found so far. */
export class Planning {
  readonly walk: Walk;
  readonly input: PlanningInput;
  readonly providers: ConfiguredProviders;
  readonly ephemerals = new Ephemerals();
  readonly entriesByBlock = new Map<string, StateEntry[]>();
  /** By `objectId`, as refreshed, imported or read. */
  readonly objects = new Map<string, LiveObject>();
  /** By instance address, what references to it gave. */
  readonly values = new Map<string, Value>();
  readonly steps = new Map<string, PlannedStep>();
  /** By an instance address without its last key, the actions planned for those objects. */
  readonly actions = new Map<string, Set<Action>>();
  /** The managed blocks that are not yet as the configuration wants them, and in which instances of their modules. */
  readonly pending = new Map<string, Set<string>>();
  readonly drift: ResourceChange[] = [];
  /** The instances that the configuration makes. */
  readonly declared: Pattern[] = [];
  private readonly removals: StateEdit[] = [];
  private readonly puts: StateEdit[] = [];

  constructor(walk: Walk, input: PlanningInput) {
    this.walk = walk;
    this.input = input;
    this.providers = new ConfiguredProviders(walk);
    for (const entry of input.entries) append(this.entriesByBlock, formatBlockAddress(entry.address), entry);
  }

  /** They bring the state to what the plan starts from. Removals come first, as a move may reuse an address. */
  get stateEdits(): StateEdit[] {
    return [...this.removals, ...this.puts];
  }

  keep(object: LiveObject, provider: ProviderNode): void {
    this.objects.set(objectId(object.address, object.deposed), object);
    this.puts.push({ kind: 'put', object: storedOf(object, provider.provider.schema) });
  }

  drop({ stored: { address, deposed } }: StateEntry): void {
    this.removals.push({ kind: 'remove', address, deposed });
  }

  private changeOf(
    { address, provider, schema }: ObjectSession,
    entry: StateEntry | undefined,
    fields: ChangeFields,
  ): ResourceChange {
    const nothing = nullValue(impliedType(schema.block));
    return {
      address,
      ...(entry?.stored.deposed !== undefined && { deposed: entry.stored.deposed }),
      // A destroy plan starts from the state with its moves done, as in the CLIs.
      ...(entry?.previousAddress &&
        this.input.mode !== 'destroy' && { previousAddress: entry.previousAddress }),
      provider: provider.address,
      schema,
      replacePaths: [],
      ...fields,
      before: fields.before ?? nothing,
      after: fields.after ?? nothing,
    };
  }

  record(
    session: ObjectSession,
    entry: StateEntry | undefined,
    fields: ChangeFields,
    privateBytes?: Uint8Array,
  ): void {
    const { id, address, provider } = session;
    const step = {
      id,
      block: formatBlockAddress(address),
      change: this.changeOf(session, entry, fields),
      provider,
      private: privateBytes,
    };
    this.steps.set(id, step);
    include(this.actions, formatAddress({ ...address, key: undefined }), fields.action);
    const current = address.mode === 'managed' && step.change.deposed === undefined;
    if (this.input.mode === 'normal' && current && fields.action !== 'no-op') this.notePending(address);
  }

  notePending(address: InstanceAddress): void {
    include(this.pending, formatBlockAddress(address), formatModulePath(address.module));
  }

  /** Reads the remote object and notes any drift. Undefined if it is gone; otherwise the caller must `keep` it. */
  async refresh(session: ObjectSession, entry: StateEntry): Promise<LiveObject | undefined> {
    const [stored, current] = await this.walk.step(entry.id, 'refresh', async () => {
      const loaded = await loadObject(session, entry.stored);
      return [loaded, await refreshObject(session, loaded)] as const;
    });
    if (!current || entry.previousAddress) this.drop(entry);
    const action = !current ? 'delete' : valuesEqual(stored.value, current.value) ? 'no-op' : 'update';
    // A refresh-only plan has no changes, so this is where its moves show.
    if (action !== 'no-op' || (entry.previousAddress && this.input.mode === 'refresh-only')) {
      this.drift.push(this.changeOf(session, entry, { action, before: stored.value, after: current?.value }));
    }
    return current;
  }
}
