import { identifyBinary, type ProviderBinary } from '../../catalog/binary.ts';
import { isFile } from '../../catalog/files.ts';
import { LaunchProfiles } from '../../catalog/launch-profiles.ts';
import { withSchema } from '../../catalog/load-schema.ts';
import { formatProviderAddress } from '../../common/addresses/provider.ts';
import type { ProviderSchema, SchemaTable } from '../../common/schema/schema.ts';
import { fail } from '../../common/values/diagnostics.ts';
import { nearestName } from '../../common/values/suggest.ts';
import { tablesInSchemaJson, providerSchemaJson } from '../../workbench/schema-json.ts';
import type { SchemaOptions } from '../options.ts';
import { describedBlockLines, overviewLines, typeLines } from '../schema-text.ts';
import { spaced, styled } from '../styled.ts';
import type { Terminal } from '../terminal.ts';

const MAX_SUGGESTIONS = 5;
/** What `--type` calls the provider's own settings. */
const SETTINGS = 'provider';

/** An executable's path is the usual case, and is spared loading the search for providers. */
async function findBinary(given: string, pluginDirs: readonly string[] | undefined): Promise<ProviderBinary> {
  if (!/\.zip$/i.test(given) && (await isFile(given))) return identifyBinary(given);
  return (await import('../binary-argument.ts')).binaryArgument(given, pluginDirs);
}

function requireName(
  name: string,
  tables: readonly SchemaTable<unknown>[],
  { address }: ProviderBinary,
): void {
  if (tables.some((table) => table.has(name))) return;
  const names = tables.flatMap((table) => [...table.keys()]);
  const containing = names
    .filter((each) => each.includes(name.toLowerCase()))
    .sort((a, b) => a.length - b.length);
  const near = new Set([nearestName(name, names) ?? [], containing].flat());
  const choices = [...near].slice(0, MAX_SUGGESTIONS).map((each) => JSON.stringify(each));
  fail(
    `The ${address.type} provider has no type ${JSON.stringify(name)}`,
    choices.length > 0
      ? `Did you mean ${new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(choices)}?`
      : 'Leave out --type to list its types.',
  );
}

function printText(
  { out }: Terminal,
  binary: ProviderBinary,
  found: ProviderSchema,
  protocol: number,
  type?: string,
): void {
  const facts = [binary.version, `protocol ${protocol}`].filter(Boolean).join(' · ');
  if (type === undefined) {
    const heading = [styled(formatProviderAddress(binary.address), 'bold'), styled(`  ${facts}`, 'dim')];
    out.print(spaced([[heading], overviewLines(found)]));
  } else if (type === SETTINGS) {
    out.print(describedBlockLines(SETTINGS, binary.address.type, found.provider.block, out.width));
  } else {
    out.print(typeLines(found, type, out.width));
  }
}

export async function schema(
  terminal: Terminal,
  given: string,
  { pluginDir, type, json, format, cache }: SchemaOptions,
): Promise<number> {
  const binary = await findBinary(given, pluginDir);
  const exporter = format && (await import('../schema-export.ts'));
  const profile = await new LaunchProfiles(process.env).of(binary.address);
  // Each prints only once it has read all it needs, so a damaged cache entry prints nothing before the second try.
  await withSchema({ ...binary, cwd: process.cwd(), cache, profile }, (found, protocol) => {
    if (type !== undefined && (json || type !== SETTINGS)) {
      requireName(
        type,
        json ? tablesInSchemaJson(found) : [...Object.values(found.types), found.functions],
        binary,
      );
    }
    if (exporter) {
      const kind = type === SETTINGS ? 'provider' : undefined;
      exporter.printExport(
        terminal.out,
        binary,
        found,
        format,
        type === undefined ? undefined : { name: type, kind },
      );
    } else if (json) terminal.out.printJson(providerSchemaJson(binary.address, found, type));
    else printText(terminal, binary, found, protocol, type);
  });
  return 0;
}
