import { formatAddress, type InstanceAddress } from '../../common/addresses/resource.ts';
import { blockNameFor } from '../../common/imports/names.ts';
import type { ImportRow } from '../../common/imports/row.ts';
import type { RowVerdict } from '../../common/imports/status.ts';
import { markSensitiveAttributes } from '../../common/schema/block-values.ts';
import { type Diagnostic, diagnosticsOf } from '../../common/values/diagnostics.ts';
import { valueKey } from '../../common/values/equality.ts';
import type { Value } from '../../common/values/value.ts';
import type { ProviderNode } from '../../engine/graph/nodes.ts';
import { byIdIfPossible } from '../../engine/import/by-id.ts';
import { type Draft, makeDraft } from '../../engine/import/draft.ts';
import { GuardedProviders } from '../../engine/import/guarded-providers.ts';
import { type Found, readObject, RowError } from '../../engine/import/read-object.ts';
import { Repairer } from '../../engine/import/repair/repairer.ts';
import { StoredTwins } from '../../engine/import/stored-twins.ts';
import { type ObjectSession, openSession } from '../../engine/lifecycle/session.ts';
import { markedSettings, providerMeta } from '../../engine/walk/configured-providers.ts';
import { Report } from '../../engine/walk/report.ts';
import { settlesWithin } from '../../plugin/waiting.ts';
import { unlessAborted } from '../abortable.ts';
import type { WorkspaceAccess } from '../workspace-access.ts';
import { type Placement, Placer } from './placement.ts';

/** What a provider said about a row. It holds for as long as that provider has the same settings. */
export interface Reading {
  readonly basis: string;
  readonly found?: Found;
  readonly draft?: Draft;
  readonly failure?: Refusal;
  readonly warnings: readonly Diagnostic[];
}

export interface Refusal {
  readonly kind: 'out';
  readonly status: RowVerdict;
  readonly address?: string;
  readonly diagnostics: readonly Diagnostic[];
}

/** A row whose object was read, and is not in state. */
export interface Candidate {
  readonly kind: 'candidate';
  readonly placement: Placement;
  readonly found: Found;
  /** For a new block. */
  readonly draft?: Draft;
  readonly warnings: readonly Diagnostic[];
}

export interface Examined {
  readonly outcome: Refusal | Candidate;
  readonly reading?: Reading;
}

interface ProviderFacts {
  readonly basis: string;
  readonly meta: Value | undefined;
  readonly repairer: Repairer;
}

/** How long a row lets the one before it go first. */
const COURTESY_MS = 2000;

const refusalOf = (error: unknown, otherwise: RowVerdict): Refusal => ({
  kind: 'out',
  status: error instanceof RowError ? error.verdict : otherwise,
  diagnostics: diagnosticsOf(error),
});

/** Takes single rows as far as they can go without regard to each other, in one workspace as it was at one moment. */
export class Examiner {
  readonly access: WorkspaceAccess;
  readonly placer: Placer;
  readonly providers: GuardedProviders;
  /** Of the providers that were used, with their marks. */
  readonly settings: Value[] = [];
  private readonly twins: StoredTwins;
  private readonly facts = new Map<ProviderNode, Promise<ProviderFacts>>();
  private readonly lastOfType = new Map<string, Promise<void>>();

  constructor(access: WorkspaceAccess, timeout: number) {
    this.access = access;
    this.placer = new Placer(access);
    this.providers = new GuardedProviders(access.plan, timeout);
    this.twins = new StoredTwins(access.plan.planning.input.entries);
  }

  /** Never rejects. Call it in the order of the rows. */
  async examine(row: ImportRow, earlier: Reading | undefined, signal: AbortSignal): Promise<Examined> {
    // Repairs learn from each other, so starting them in the rows' order gives the same text every time.
    const before = this.lastOfType.get(row.type);
    let letNextGo = (): void => undefined;
    this.lastOfType.set(row.type, new Promise((resolve) => (letNextGo = resolve)));
    const inTurn = async <Result>(work: () => Promise<Result>): Promise<Result> => {
      if (before) await settlesWithin(before, COURTESY_MS);
      const running = work();
      letNextGo();
      return running;
    };
    try {
      const placement = await unlessAborted(this.placer.place(row), signal);
      return await this.read(row, placement, earlier, signal, inTurn).catch((error: unknown) => ({
        outcome: refusalOf(error, 'failed'),
      }));
    } catch (error) {
      return { outcome: refusalOf(error, 'invalid') };
    } finally {
      letNextGo();
    }
  }

  private factsOf(node: ProviderNode): Promise<ProviderFacts> {
    const learn = async (): Promise<ProviderFacts> => {
      const { plan } = this.access;
      await plan.prepare(node.id);
      const settings = markSensitiveAttributes(
        node.provider.schema.provider.block,
        await markedSettings(plan.walk, node),
      );
      const meta = await providerMeta(plan.walk, plan.walk.root.site, node);
      this.settings.push(settings);
      return {
        meta,
        basis: [node.id, node.provider.stamp, valueKey(settings)].join('\n'),
        repairer: new Repairer(),
      };
    };
    const facts = this.facts.get(node) ?? this.providers.inTime(learn());
    this.facts.set(node, facts);
    return facts;
  }

  private async session(
    provider: ProviderNode,
    address: InstanceAddress,
    signal: AbortSignal,
    report: Report,
  ): Promise<ObjectSession> {
    const { meta } = await this.factsOf(provider);
    const process = await this.providers.open(provider, signal);
    const id = formatAddress(address);
    report.secrets = this.access.plan.walk.report.secrets;
    const session = await openSession(
      this.access.plan.walk,
      { of: () => process },
      { id, address, provider, report },
    );
    return {
      ...session,
      request: { ...session.request, providerMeta: meta },
      options: { signal, address: id },
    };
  }

  /** An `import` block may have the id of an object that the row names by its identity. */
  private async placeFound(row: ImportRow, asked: Placement, { key }: Found): Promise<Placement> {
    const hasImport = asked.target.kind === 'existing' && asked.target.hasImport;
    if (hasImport || 'id' in asked.key || !('id' in key)) return asked;
    return this.placer.place({ ...row, object: { kind: 'id', id: key.id } });
  }

  private async read(
    row: ImportRow,
    asked: Placement,
    earlier: Reading | undefined,
    signal: AbortSignal,
    inTurn: <Result>(work: () => Promise<Result>) => Promise<Result>,
  ): Promise<Examined> {
    const { type } = row;
    const { provider, key } = asked;
    const { basis, repairer } = await unlessAborted(this.factsOf(provider), signal);
    let reading: Reading = earlier?.basis === basis ? earlier : { basis, warnings: [] };
    if (reading.failure) return { outcome: reading.failure, reading };

    const report = new Report();
    const address =
      asked.target.kind === 'existing'
        ? asked.target.address
        : ({ module: [], mode: 'managed', type, name: asked.target.name ?? blockNameFor(type, '') } as const);
    const session = await this.session(provider, address, signal, report);
    try {
      let found = reading.found ?? (await readObject(session, key, (warning) => report.add([warning])));
      if (!reading.found && 'identity' in key)
        found = await byIdIfPossible(await this.session(provider, address, signal, new Report()), found);
      if (!reading.found) reading = { ...reading, found, warnings: report.diagnostics };
      const placement = await this.placeFound(row, asked, found);
      const { target, obstacle } = placement;
      const { graph } = this.access.plan.walk.setting;
      const twin = await this.twins.find(session, found, ({ address: at, stored }) =>
        this.session(graph.providerOf(stored.provider), at, signal, new Report()),
      );
      if (twin !== undefined)
        return { outcome: { kind: 'out', status: 'managed', address: twin, diagnostics: [] }, reading };
      if (obstacle) return { outcome: { kind: 'out', status: 'invalid', diagnostics: [obstacle] }, reading };
      if (target.kind === 'new' && !reading.draft) {
        const imported = { ...session, object: found.object };
        reading = {
          ...reading,
          draft: await makeDraft(imported, await inTurn(() => repairer.repair(imported))),
        };
      }
      const draft = target.kind === 'new' ? reading.draft : undefined;
      return {
        outcome: {
          kind: 'candidate',
          placement,
          found,
          draft,
          warnings: [...placement.warnings, ...reading.warnings],
        },
        reading,
      };
    } catch (error) {
      const refusal = refusalOf(error, 'failed');
      const failure = { ...refusal, diagnostics: refusal.diagnostics.map(report.secrets.maskDiagnostic) };
      return { outcome: failure, reading: { ...reading, failure } };
    }
  }
}
