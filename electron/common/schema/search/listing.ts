// Turns the criteria into a list of rows under headings, of which the window asks for a page at a time.
import { ENTRY_KINDS, KIND_WORDS } from '../entries.ts';
import { flagBits } from './flags.ts';
import {
  type Criteria,
  type EntryReference,
  type HeadingRow,
  type Listing,
  referenceKey,
  type Row,
} from './listing-types.ts';
import { everyHit, type Hit, Match, type Scope } from './matching.ts';
import { countBy, type ProviderIndex } from './provider-index.ts';
import { parseQuery, type Query } from './query.ts';
import { joined, search } from './search.ts';
import { NO_SERVICE } from './services.ts';

/** Longer lists are grouped by service, unless the user chose. */
const SHORT_LIST = 150;
const EXCERPT = { before: 16, length: 120 };

const MATCH_HEADINGS: Readonly<Record<Match, string>> = {
  [Match.name]: 'Names',
  [Match.attribute]: 'With that attribute',
  [Match.partOfAttribute]: 'In an attribute’s name',
  [Match.description]: 'In a description',
  [Match.similar]: 'Similar names',
};

export interface WholeList extends Omit<Listing, 'rows' | 'rowCount' | 'progress' | 'position'> {
  readonly items: readonly (HeadingRow | Hit)[];
}

function scopeOf(index: ProviderIndex, { flags = [], service, among }: Criteria, query: Query): Scope {
  const bits = flagBits(flags);
  const chosen = among && new Set(among.map(referenceKey));
  const allBits = index.members?.allBits;
  const candidates: number[] = [];
  index.entries.forEach((entry, id) => {
    if (query.kind && entry.kind !== query.kind) return;
    if (service && (entry.provider !== service.provider || entry.service !== service.name)) return;
    if (((allBits?.[id] ?? 0) & bits) === bits && chosen?.has(referenceKey(entry)) !== false)
      candidates.push(id);
  });
  return { index, candidates, bits };
}

function groupBy(
  hits: readonly Hit[],
  headingOf: (hit: Hit) => string,
  order: readonly string[] = [],
): Map<string, Hit[]> {
  const groups = new Map(order.map((heading): [string, Hit[]] => [heading, []]));
  for (const hit of hits) {
    const heading = headingOf(hit);
    const group = groups.get(heading);
    if (group) group.push(hit);
    else groups.set(heading, [hit]);
  }
  return groups;
}

function byService(hits: readonly Hit[], hasManyProviders: boolean): Map<string, Hit[]> {
  const [settings, functions, others] = [KIND_WORDS.provider.many, KIND_WORDS.function.many, 'Other types'];
  const headingOf = ({ entry: { provider, kind, service } }: Hit): string => {
    if (kind === 'provider' || kind === 'function') return KIND_WORDS[kind].many;
    if (service === NO_SERVICE) return others;
    return hasManyProviders ? `${provider} › ${service}` : service;
  };
  const byName = hits.toSorted(({ entry: a }, { entry: b }) =>
    a.type < b.type ? -1 : Number(a.type > b.type),
  );
  const services = new Set(byName.map(headingOf));
  for (const heading of [settings, functions, others]) services.delete(heading);
  return groupBy(byName, headingOf, [settings, ...[...services].sort(), others, functions]);
}

export function listAll(indexes: readonly ProviderIndex[], criteria: Criteria): WholeList {
  const query = parseQuery(criteria.query);
  const scopes = indexes.map((index) => scopeOf(index, criteria, query));
  const isBrowsing = criteria.query.trim() === '';
  const { hits: ofAnyKind, ...sought } =
    query.words.length > 0
      ? search(scopes, query)
      : { hits: isBrowsing ? joined(scopes.map(everyHit)) : [], words: [], isCorrected: false };
  const { kinds = [] } = criteria;
  const hits = kinds.length === 0 ? ofAnyKind : ofAnyKind.filter(({ entry }) => kinds.includes(entry.kind));

  const isLong = !criteria.service && ofAnyKind.length > SHORT_LIST;
  const grouping = isBrowsing ? (criteria.grouping ?? (isLong ? 'service' : 'kind')) : 'match';
  const kindHeadings = ENTRY_KINDS.map((kind) => KIND_WORDS[kind].many);
  const groups =
    grouping === 'match'
      ? groupBy(hits, ({ match }) => MATCH_HEADINGS[match])
      : grouping === 'kind'
        ? groupBy(hits, ({ entry }) => KIND_WORDS[entry.kind].many, kindHeadings)
        : byService(hits, indexes.length > 1);
  const items: (HeadingRow | Hit)[] = [];
  for (const [heading, group] of groups) {
    if (group.length > 0) items.push({ heading, count: group.length });
    for (const hit of group) items.push(hit);
  }
  const kindCounts = countBy(ofAnyKind, ({ entry }) => entry.kind);
  return { ...sought, items, grouping, typeCount: hits.length, kindCounts };
}

/** Links, code, bold text and callouts, which providers write whether or not they call it Markdown. */
const withoutMarkup = (description: string): string =>
  description
    .replace(/!?\[([^[\]]*)\]\((?:https?:|\.{0,2}\/|#)(?:[^\s()]|\([^\s()]*\))*\)/g, '$1')
    .replace(/\*\*(\w[^*\n]*)\*\*/g, '$1')
    .replace(/`|^[-~!]>/gm, '');

function excerptOf(description: string, words: readonly string[]): string {
  const text = withoutMarkup(description).replace(/\s+/g, ' ').trim();
  const [longest = ''] = words
    .filter((word) => text.toLowerCase().includes(word))
    .sort((a, b) => b.length - a.length);
  const at = text.toLowerCase().indexOf(longest);
  const start = at <= EXCERPT.before ? 0 : Math.min(at, text.indexOf(' ', at - EXCERPT.before) + 1 || at);
  return (start > 0 ? '…' : '') + text.slice(start, start + EXCERPT.length);
}

function rowOf(item: HeadingRow | Hit, words: readonly string[]): Row {
  if ('heading' in item) return item;
  const { index, entry, member, description } = item;
  const text = description === undefined ? undefined : index.members?.descriptions.texts[description];
  return {
    reference: { provider: entry.provider, kind: entry.kind, type: entry.type },
    ...(member !== undefined && { path: index.members?.pathOf(member) }),
    ...(text !== undefined && { excerpt: excerptOf(text, words) }),
  };
}

export function pageOf(
  { items, ...facts }: WholeList,
  { offset, count, locate }: { offset: number; count: number; locate?: EntryReference },
): Omit<Listing, 'progress'> {
  const isSought = (item: HeadingRow | Hit): boolean =>
    'entry' in item && item.entry.type === locate?.type && referenceKey(item.entry) === referenceKey(locate);
  const position = locate ? items.findIndex(isSought) : -1;
  return {
    ...facts,
    rows: items.slice(offset, offset + count).map((item) => rowOf(item, facts.words)),
    rowCount: items.length,
    ...(position >= 0 && { position }),
  };
}
