import { BUILTIN_PROVIDER, type ProviderAddress, sameProvider } from '../../common/addresses/provider.ts';
import {
  formatAddress,
  formatBlockAddress,
  type InstanceAddress,
  parseInstanceAddress,
} from '../../common/addresses/resource.ts';
import { blockNameFor } from '../../common/imports/names.ts';
import type { ImportRow } from '../../common/imports/row.ts';
import { isJsonObject } from '../../common/json/json.ts';
import { parseJson } from '../../common/json/parse.ts';
import { impliedValueFromJson } from '../../common/json/value-json.ts';
import { convert } from '../../common/values/convert.ts';
import {
  type Diagnostic,
  DiagnosticError,
  errorDiagnostic,
  fail,
  messageOf,
  warningDiagnostic,
} from '../../common/values/diagnostics.ts';
import { valueKey } from '../../common/values/equality.ts';
import { didYouMean } from '../../common/values/suggest.ts';
import { typeSchema } from '../../engine/graph/build.ts';
import { importNeeds } from '../../engine/graph/needs.ts';
import type { ProviderNode, ResourceNode } from '../../engine/graph/nodes.ts';
import type { ImportKey } from '../../engine/lifecycle/import.ts';
import { identityArgumentType, importTargets } from '../../engine/plan/imports.ts';
import { formatProviderName } from '../../language/config/model.ts';
import type { WorkspaceAccess } from '../workspace-access.ts';

export interface NewBlock {
  readonly kind: 'new';
  /** As the row asks for it, made valid. */
  readonly name?: string;
  /** For the `provider` argument, where the type's first word does not say it. */
  readonly providerName?: string;
  readonly undeclared?: { readonly name: string; readonly source: ProviderAddress };
}

export interface ExistingBlock {
  readonly kind: 'existing';
  readonly address: InstanceAddress;
  readonly node: ResourceNode;
  /** An `import` block for this very object is written already. */
  readonly hasImport: boolean;
}

/** Where a row goes, and who is asked about it. */
export interface Placement {
  readonly provider: ProviderNode;
  readonly key: ImportKey;
  readonly target: NewBlock | ExistingBlock;
  readonly warnings: readonly Diagnostic[];
  /** Why the row cannot go there, unless its object is in state anyway. */
  readonly obstacle?: Diagnostic;
}

interface PendingImports {
  /** From `keyText` to an instance address. */
  readonly addresses: Map<string, string>;
  readonly targets: Set<string>;
}

const keyText = (provider: ProviderNode, type: string, key: ImportKey): string =>
  `${provider.id} ${type} ${'id' in key ? JSON.stringify(key.id) : valueKey(key.identity)}`;

const firstWord = (type: string): string => type.split('_')[0] ?? type;

function keyOf({ type, object }: ImportRow, provider: ProviderNode): ImportKey {
  if (object.kind === 'id')
    return object.id === '' ? fail('Invalid import id', 'The id is empty.') : { id: object.id };
  const wanted = identityArgumentType(provider, type);
  const names = wanted.kind === 'object' ? [...wanted.attributes.keys()] : [];
  try {
    const json = parseJson(object.json);
    const stray = [...(isJsonObject(json) ? json.keys() : [])].find((name) => !names.includes(name));
    if (stray !== undefined || json === null)
      throw new Error(stray === undefined ? 'it is null' : `it has no "${stray}"`);
    return { identity: convert(impliedValueFromJson(json), wanted) };
  } catch (error) {
    return fail(
      'Invalid import identity',
      `The identity is unsuitable: ${messageOf(error)}. That of ${type} has ${names.join(', ')}.`,
    );
  }
}

/** Decides where rows go in one workspace. */
export class Placer {
  /** Block addresses that a new block must not have, since something else would then apply to it. */
  readonly takenAddresses: ReadonlySet<string>;
  private readonly access: WorkspaceAccess;
  private readonly stored: ReadonlySet<string>;
  private readonly providers = new Map<string, Promise<[ProviderNode, NewBlock]>>();
  private readonly pending = new Map<string, Promise<PendingImports>>();

  constructor(access: WorkspaceAccess) {
    const { resources, moves, removals } = access.files.configuration.root;
    const { entries } = access.plan.planning.input;
    this.access = access;
    this.stored = new Set(entries.map(({ id }) => id));
    const mentioned = [...moves.flatMap(({ from, to }) => [from, to]), ...removals.map(({ from }) => from)];
    this.takenAddresses = new Set([
      ...resources.keys(),
      ...entries.flatMap(({ address, stored }) => [address, stored.address].map(formatBlockAddress)),
      ...mentioned.flatMap(({ instance }) => (instance ? formatBlockAddress(instance) : [])),
    ]);
  }

  /** Configures nothing, unless an `import` block's id depends on it. Rejects with `DiagnosticError`. */
  async place(row: ImportRow): Promise<Placement> {
    const address = this.addressOf(row);
    const written = address && this.writtenBlock(row, address);
    const [provider, block] = written ? [written.provider] : await this.providerFor(row);
    const key = keyOf(row, provider);
    const pending = await this.pendingImports(row.type);
    const pendingAt = pending.addresses.get(keyText(provider, row.type, key));
    const announced = pendingAt === undefined ? undefined : parseInstanceAddress(pendingAt);
    const announcedNode = announced && this.nodeAt(announced);
    if (announcedNode)
      return {
        provider,
        key,
        target: { kind: 'existing', address: announced, node: announcedNode, hasImport: true },
        warnings: [],
      };

    const id = address ? formatAddress(address) : '';
    const holder = this.stored.has(id)
      ? 'holds another object'
      : pending.targets.has(id)
        ? 'has an import block for another object'
        : undefined;
    const isExplicit = row.address !== undefined || address?.key !== undefined;
    if (written && (!holder || isExplicit)) {
      const obstacle = holder ? errorDiagnostic('The address is taken', `${id} ${holder}.`) : undefined;
      return {
        provider,
        key,
        target: { kind: 'existing', address, node: written, hasImport: false },
        warnings: [],
        obstacle,
      };
    }
    // A name is a wish, which gives way to another object's. An address is not.
    const [own, fresh] = block ? [provider, block] : await this.providerFor(row);
    const name = address?.name ?? (row.name ? blockNameFor(row.type, row.name) : undefined);
    const isTaken = this.takenAddresses.has(`${row.type}.${name}`);
    const detail = `${row.type}.${name} ${holder ?? 'is still named by the state or by a moved or removed block'}.`;
    return {
      provider: own,
      key,
      target: { ...fresh, name },
      warnings: isTaken ? [warningDiagnostic('The name is taken', detail)] : [],
      obstacle: isTaken && isExplicit ? errorDiagnostic('The address is taken', detail) : undefined,
    };
  }

  private addressOf({ type, name, address }: ImportRow): InstanceAddress | undefined {
    if (address === undefined) {
      const parsed = name ? parseInstanceAddress(`${type}.${name}`) : undefined;
      const fits = parsed && parsed.type === type && parsed.mode === 'managed' && parsed.module.length === 0;
      if (fits && (parsed.key === undefined || this.nodeAt(parsed))) return parsed;
      // The name that it is made into may be that of a block, too.
      return name ? { module: [], mode: 'managed', type, name: blockNameFor(type, name) } : undefined;
    }
    const parsed = parseInstanceAddress(address);
    if (parsed?.mode !== 'managed')
      fail('Invalid address', `${JSON.stringify(address)} is not the address of a resource.`);
    if (parsed.type !== type) fail('Invalid address', `${address} is not a ${type}.`);
    return parsed;
  }

  private nodeAt(address: InstanceAddress): ResourceNode | undefined {
    const node = this.access.plan.walk.setting.graph.nodes.get(formatBlockAddress(address));
    return node?.kind === 'resource' ? node : undefined;
  }

  private writtenBlock(row: ImportRow, address: InstanceAddress): ResourceNode | undefined {
    const [node, block] = [this.nodeAt(address), formatBlockAddress(address)];
    if (!node) {
      const faults = this.access.plan.faultsAt(block);
      if (faults.length > 0) throw new DiagnosticError(faults);
      if (address.module.length === 0 && address.key === undefined) return undefined;
      return fail(
        'Import target does not exist',
        `There is no block ${block}. Only blocks without keys in the root module are generated.`,
      );
    }
    const repetition = node.resource.repetition?.kind;
    if (address.key === undefined && (repetition === 'count' || repetition === 'for_each'))
      fail(
        'Missing instance key',
        `${block} has "${repetition}" set. Name one instance, as in ${block}${repetition === 'count' ? '[0]' : '["key"]'}.`,
      );
    const used = formatProviderName(node.resource.provider);
    if (row.provider === undefined || row.provider === used || row.provider === node.provider.name)
      return node;
    if (row.address === undefined) return undefined;
    return fail(
      'Provider mismatch',
      `${block} uses the provider ${used}, and the row names ${row.provider}.`,
    );
  }

  private providerFor({ type, provider }: ImportRow): Promise<[ProviderNode, NewBlock]> {
    const id = `${type} ${provider}`;
    const found = this.providers.get(id) ?? this.findProvider(type, provider);
    this.providers.set(id, found);
    return found;
  }

  private async findProvider(type: string, given: string | undefined): Promise<[ProviderNode, NewBlock]> {
    const { access } = this;
    const { requiredProviders } = access.files.configuration.root;
    const declared = await Promise.all(
      [...requiredProviders.keys()].map(async (name) => {
        const node = await access.providerNode(name).catch(() => undefined);
        return { name, types: node?.provider.schema.types.resource };
      }),
    );
    const serving = declared.filter(({ types }) => types?.has(type)).map(({ name }) => name);
    const providerName =
      given ?? (serving.includes(firstWord(type)) ? undefined : serving[0]) ?? firstWord(type);
    const [name = ''] = providerName.split('.');
    const node = await access.providerNode(providerName).catch((error: unknown) => {
      const hint = given
        ? ''
        : didYouMean(
            type,
            declared.flatMap(({ types }) => [...(types?.keys() ?? [])]),
          );
      if (hint && !requiredProviders.has(name))
        fail('Invalid resource type', `No provider has a resource type "${type}".${hint}`);
      throw error;
    });
    typeSchema(node.provider, { mode: 'managed', type });
    const isKnown = requiredProviders.has(name) || sameProvider(node.address.provider, BUILTIN_PROVIDER);
    const undeclared = isKnown ? undefined : { name, source: await access.sourceOf(name) };
    return [
      node,
      { kind: 'new', providerName: providerName === firstWord(type) ? undefined : providerName, undeclared },
    ];
  }

  /** What the `import` blocks for this type have still to import. */
  private pendingImports(type: string): Promise<PendingImports> {
    const found = this.pending.get(type) ?? this.readImports(type);
    this.pending.set(type, found);
    return found;
  }

  private async readImports(type: string): Promise<PendingImports> {
    const { plan, files } = this.access;
    const { root, nodes } = plan.walk.setting.graph;
    const pending: PendingImports = { addresses: new Map(), targets: new Set() };
    for (const entry of files.configuration.root.imports) {
      const node = nodes.get(entry.block);
      if (node?.kind !== 'resource' || node.resource.type !== type) continue;
      await plan.satisfy(importNeeds(entry, root));
      for (const [id, key] of await importTargets(plan.walk, entry, node)) {
        if (this.stored.has(id)) continue;
        pending.addresses.set(keyText(node.provider, type, key), id);
        pending.targets.add(id);
      }
    }
    return pending;
  }
}
