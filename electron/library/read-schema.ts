import { loadSchema } from '../catalog/load-schema.ts';
import { reportingWith } from './outcomes.ts';
import { plainProviderSchema } from './plain-schema.ts';
import type { OpenProviderOptions } from './provider-types.ts';
import type { ProviderSchema } from './schema-types.ts';
import { START_OPTIONS, startOptions } from './start-options.ts';

export interface ReadProviderSchemaOptions extends OpenProviderOptions {
  /** With `false`, the schema cache is neither read nor written. */
  cache?: boolean;
}

/** The schema of the provider binary at `path`. A binary seen before is not started, and nothing is left running. */
export function readProviderSchema(
  path: string,
  options: ReadProviderSchemaOptions = {},
): Promise<ProviderSchema> {
  return reportingWith({ ...START_OPTIONS, cache: 'true or false' }, options, async () =>
    plainProviderSchema(await loadSchema({ ...startOptions(path, options), cache: options.cache })),
  );
}
