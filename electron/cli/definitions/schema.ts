import { type Command, Option } from 'commander';
import { EXPORT_FORMATS } from '../../common/schema/export-formats.ts';
import type { CommonOptions, SchemaOptions } from '../options.ts';
import { addCommand, addGroup, BINARY_HELP, type Definitions, withCacheOption } from './command.ts';

export const defineSchemaCommands: Definitions = (program, terminal, finish) => {
  withCacheOption(addCommand(program, 'schema', "list a provider's types, or describe one"))
    .argument('<binary>', BINARY_HELP)
    .option('--type <name>', 'only this resource, data source, function or other type')
    .option('--json', 'print JSON, as "tofu providers schema -json" does')
    .addOption(
      new Option('--format <format>', 'print JSON, Markdown, or TypeScript declarations for the library')
        .choices(EXPORT_FORMATS)
        .conflicts('json'),
    )
    .action(async (binary: string, options: SchemaOptions) => {
      finish(await (await import('../commands/schema.ts')).schema(terminal, binary, options));
    });

  const cache = addGroup(program, 'cache', 'list or clear the schema cache');
  cache
    .command('list', { isDefault: true })
    .description('list the cached schemas, the last used first (the default); takes --json')
    .option('--json', 'print JSON')
    .action(async (options: SchemaOptions) => {
      finish(await (await import('../commands/cache.ts')).listCache(terminal, options));
    });
  cache
    .command('clear')
    .description('remove the cached schemas')
    .argument('[binary]', `only those of ${BINARY_HELP}`)
    .action(async (binary: string | undefined, _: unknown, command: Command) => {
      const options = command.optsWithGlobals<CommonOptions>();
      finish(await (await import('../commands/cache.ts')).clearCache(terminal, binary, options));
    });
};
