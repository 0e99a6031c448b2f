// Apart from the contract, whose validation the page would otherwise load.
export const TRYOUT_KINDS = ['function', 'ephemeral', 'action', 'list', 'data'] as const;
export type TryoutKind = (typeof TRYOUT_KINDS)[number];

/** Of the objects in one listing. */
export const LARGEST_LIMIT = 10_000;
