import { hasErrors } from '../../common/values/diagnostics.ts';
import type { CallOptions, DiscoveryCalls, ListEvent, ListRequest } from '../../plugin/provider.ts';

/**
 * Validates a listing and runs it. What validation finds comes first, as an event without an identity, and an
 * error there ends it. So does the signal, without an error: what was found until then stands.
 */
export async function* runListing(
  provider: DiscoveryCalls,
  request: ListRequest,
  options: CallOptions,
): AsyncGenerator<ListEvent> {
  try {
    const { diagnostics } = await provider.validateListResourceConfig(request, options);
    if (diagnostics.length > 0) yield { displayName: '', diagnostics };
    if (!hasErrors(diagnostics)) yield* provider.listResource(request, options);
  } catch (error) {
    if (!options.signal?.aborted) throw error;
  }
}
