import type { Diagnostic } from '../../../common/values/diagnostics.ts';
import type { Path } from '../../../common/values/path.ts';
import type { Value } from '../../../common/values/value.ts';
import type { LifecycleProvider, Provider } from '../../../plugin/provider.ts';
import type { LiveObject } from '../../lifecycle/objects.ts';
import type { ObjectSession } from '../../lifecycle/session.ts';

/** One imported and read object, and the configured provider to ask about it. An `ObjectSession` has the rest. */
export interface Imported extends Pick<ObjectSession, 'schema' | 'request' | 'options'> {
  readonly process: Pick<LifecycleProvider, 'schema' | 'validateResourceConfig' | 'planResourceChange'> &
    Partial<Pick<Provider, 'generateResourceConfig' | 'alive'>>;
  readonly object: LiveObject;
}

/** What a plan says of a configuration. Diagnostics hold no secret, and are warnings unless it is invalid. */
export type Verdict = { readonly diagnostics: readonly Diagnostic[] } & (
  | { readonly kind: 'clean' }
  /** `after` is the planned object, with its marks. */
  | { readonly kind: 'update'; readonly after: Value }
  | { readonly kind: 'replace'; readonly after: Value; readonly replacePaths: readonly Path[] }
  | { readonly kind: 'invalid' }
);

export interface Repaired {
  /**
   * What the block must decode to, with the object's sensitive marks. Whatever is null is left out, and everything
   * else is written, empty or not. If the verdict is `invalid`, this is the best that was reached.
   */
  readonly config: Value;
  readonly verdict: Verdict;
  /** The fields for which an empty value stands in. */
  readonly unread: readonly string[];
}
