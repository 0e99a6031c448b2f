import { mapAttributes } from '../../../common/schema/block-values.ts';
import { nullValue } from '../../../common/values/value.ts';
import { checkConfig } from './check.ts';
import type { Imported, Repaired } from './verdict.ts';

/** Makes configurations for the objects of one provider configuration. */
export class Repairer {
  /**
   * Objects learn from earlier ones, so results depend on the order of the calls, though not on their timing.
   * Rejects only if cancelled, or if the provider gave no answer.
   */
  async repair(imported: Imported): Promise<Repaired> {
    const config = mapAttributes(imported.schema.block, imported.object.value, ({ computed, type }, value) =>
      computed ? nullValue(type) : value,
    );
    return { config, verdict: await checkConfig(imported, config) };
  }
}
