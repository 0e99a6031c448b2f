import type { Answer } from '../../common/contract/contract.ts';
import type { DiscoveryStanding, FoundView, Listing } from '../../common/contract/imports.ts';
import {
  type Diagnostic,
  DiagnosticError,
  diagnosticsOf,
  fail,
  hasErrors,
} from '../../common/values/diagnostics.ts';
import { unmark } from '../../common/values/marks.ts';
import { isWhollyKnown } from '../../common/values/value.ts';
import { parseDraft, placeInDraft } from '../draft.ts';
import { runListing } from '../tryouts/listing.ts';
import type { WorkspaceAccess } from '../workspace-access.ts';
import { type Found, foundObject, rowsFor } from './import-found.ts';
import type { KnownObjects } from './import-known.ts';
import type { ImportList } from './import-list.ts';
import type { OpenWorkspace } from './open-workspace.ts';
import { mapInSlices } from './subject-source.ts';

const BATCH_MILLISECONDS = 80;
/** A provider may complain once for each object. */
const MAX_DIAGNOSTICS = 50;

function viewOf({ spellings, ...found }: Found, key: number, known: KnownObjects): FoundView {
  return { ...found, key, known: spellings.map((row) => known.find(row)).find(Boolean) };
}

/** A workspace's latest listing of remote objects, from which rows are picked. */
export class Discovery {
  readonly #workspace: OpenWorkspace;
  readonly #list: ImportList;
  #standing: DiscoveryStanding = { phase: 'idle', diagnostics: [] };
  #found: Found[] = [];
  #unsent: FoundView[] = [];
  #stopping = new AbortController();

  constructor(workspace: OpenWorkspace, list: ImportList) {
    this.#workspace = workspace;
    this.#list = list;
  }

  async view(): Promise<Answer<'discovery'>> {
    const known = await this.#list.known();
    const found = await mapInSlices(this.#found.entries(), ([key, each]) => viewOf(each, key, known));
    return { found, standing: this.#standing };
  }

  /** The provider is configured for this listing alone. What goes wrong is told in the standing. */
  async run(listing: Listing): Promise<void> {
    if (this.#standing.phase === 'listing') fail('A listing is running', 'Wait for it to end, or stop it.');
    this.#stopping = new AbortController();
    const signal = AbortSignal.any([this.#stopping.signal, this.#workspace.closing]);
    this.#found = [];
    this.#workspace.emit({ kind: 'discovered', from: 0, found: [] });
    this.#stand({ listing, phase: 'listing', diagnostics: [] });
    const timer = setInterval(() => this.#send(), BATCH_MILLISECONDS);
    let access: WorkspaceAccess | undefined;
    try {
      access = await this.#workspace.project.access({ signal });
      await this.#gather(access, listing, signal);
    } catch (error) {
      if (!signal.aborted) this.#report(diagnosticsOf(error));
    }
    clearInterval(timer);
    this.#send();
    this.#stand({ phase: signal.aborted ? 'stopped' : 'listed' });
    await access?.close();
  }

  stop(): void {
    this.#stopping.abort();
  }

  async add(keys: readonly number[]): Promise<number[]> {
    const wanted = new Set(keys);
    const picked = this.#found.filter((_, key) => wanted.has(key));
    const { root } = await this.#workspace.configuration();
    return this.#list.add({
      rows: rowsFor(picked, [...root.resources.keys(), ...this.#list.addresses()]),
      unread: [],
    });
  }

  async #gather(access: WorkspaceAccess, listing: Listing, signal: AbortSignal): Promise<void> {
    const { type, filter, limit } = listing;
    const { types, identities } = (await access.providerNode(listing.provider)).provider.schema;
    const schema =
      types.list.get(type)?.block ?? fail(`The provider ${listing.provider} cannot list ${type}`);
    const draft = parseDraft(filter);
    if (hasErrors(draft.diagnostics)) throw new DiagnosticError(draft.diagnostics);
    const { value, diagnostics } = await access.decode(draft.block.body, schema);
    this.#report(diagnostics);
    if (hasErrors(diagnostics)) return;
    if (!isWhollyKnown(value))
      fail('The filter is not known yet', 'It depends on an object that has not been applied.');
    const [provider, known] = await Promise.all([access.provider(listing.provider), this.#list.known()]);
    const request = { typeName: type, config: unmark(value), includeResource: false, limit };
    for await (const { displayName, identity, ...event } of runListing(provider, request, { signal })) {
      if (event.diagnostics.length > 0) this.#report(placeInDraft(filter, schema, event.diagnostics));
      if (!identity) continue;
      const found = foundObject(listing, identities.get(type), { displayName, identity });
      this.#unsent.push(viewOf(found, this.#found.push(found) - 1, known));
    }
  }

  #report(more: readonly Diagnostic[]): void {
    const { diagnostics } = this.#standing;
    const secrets = this.#workspace.options.calls?.secrets;
    const masked = more.map((diagnostic) => secrets?.maskDiagnostic(diagnostic) ?? diagnostic);
    if (diagnostics.length < MAX_DIAGNOSTICS) this.#stand({ diagnostics: [...diagnostics, ...masked] });
  }

  #stand(changed: Partial<DiscoveryStanding>): void {
    this.#standing = { ...this.#standing, ...changed };
    this.#workspace.emit({ kind: 'discovery-standing', standing: this.#standing });
  }

  #send(): void {
    const found = this.#unsent.splice(0);
    if (found[0]) this.#workspace.emit({ kind: 'discovered', from: found[0].key, found });
  }
}
