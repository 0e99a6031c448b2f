import { formatProviderAddress, sameProvider } from '../../common/addresses/provider.ts';
import { emptyBlockValue } from '../../common/schema/block-values.ts';
import { fail } from '../../common/values/diagnostics.ts';
import { unmark } from '../../common/values/marks.ts';
import { attributeStep } from '../../common/values/path.ts';
import type { Value } from '../../common/values/value.ts';
import type { ModuleSite, ProviderNode } from '../graph/nodes.ts';
import type { EngineProvider } from '../providers.ts';
import type { Walk } from './walk.ts';

export const providerSettings = async (walk: Walk, node: ProviderNode): Promise<Value> =>
  unmark(await markedSettings(walk, node));

export async function markedSettings(walk: Walk, node: ProviderNode): Promise<Value> {
  const { block: schema } = node.provider.schema.provider;
  if (node.block) return walk.decode(walk.instancesOf(node.site)[0] ?? walk.root, {}, node.block, schema);
  const [required] = [...schema.attributes].find(([, attribute]) => attribute.required) ?? [];
  if (required === undefined) return emptyBlockValue(schema);
  const detail = `The provider ${formatProviderAddress(node.address.provider)} needs "${required}". Add a provider block that sets it.`;
  return fail('Missing provider settings', detail, { path: [attributeStep(required)] });
}

/** What a module tells a provider about itself, if anything. */
export async function providerMeta(
  walk: Walk,
  site: ModuleSite,
  { provider }: ProviderNode,
): Promise<Value | undefined> {
  for (const [name, body] of site.module.providerMeta) {
    const required = site.module.requiredProviders.get(name)?.address;
    if (
      required?.type !== provider.address.type ||
      !sameProvider(walk.setting.lookup(required).address, provider.address)
    )
      continue;
    const { range } = body;
    const schema = provider.schema.providerMeta;
    if (!schema)
      fail(
        'Unsupported provider_meta',
        `The provider ${formatProviderAddress(provider.address)} takes none.`,
        { range },
      );
    return walk.decode(walk.root, {}, { body, range }, schema.block);
  }
  return undefined;
}

/**
 * The provider processes of one walk. Each walk gets new ones, as with the CLIs: a provider may hold credentials
 * that expire and answers that it has cached, and a plan must rest on neither.
 */
export class ConfiguredProviders {
  private readonly processes = new Map<ProviderNode, EngineProvider>();
  private readonly walk: Walk;

  constructor(walk: Walk) {
    this.walk = walk;
    walk.signal?.addEventListener('abort', this.stop);
  }

  private readonly stop = (): void => {
    this.walk.emit({ kind: 'stopping' });
    // A provider that cannot be told has died, which its running calls report.
    for (const process of this.processes.values()) process.stop().catch(() => undefined);
  };

  /** `settings` stand in for those of its block. */
  async configure(node: ProviderNode, settings?: Value): Promise<void> {
    const { walk } = this;
    const config = settings ? unmark(settings) : await providerSettings(walk, node);
    walk.throwIfCancelled();
    const process = await (walk.setting.start?.(node) ?? node.provider.start());
    void this.processes.get(node)?.close();
    this.processes.set(node, process);
    walk.throwIfCancelled();
    const options = { signal: walk.signal, address: node.id };
    walk.report.accept((await process.validateProviderConfig({ config }, options)).diagnostics, node);
    walk.report.accept((await process.configure({ config }, options)).diagnostics, node);
  }

  of(node: ProviderNode): EngineProvider {
    const process = this.processes.get(node);
    if (!process) throw new Error(`${node.id} was used before it was configured`);
    return process;
  }

  /** The processes end in the background; their pool waits for them. */
  release(): void {
    this.walk.signal?.removeEventListener('abort', this.stop);
    for (const process of this.processes.values()) void process.close();
  }
}
