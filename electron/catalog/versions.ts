import { compareText } from '../common/values/text.ts';

export interface Version {
  /** One to three, as written. */
  readonly numbers: readonly number[];
  /** Empty for a release. */
  readonly prerelease: readonly string[];
}

const VERSION = /^(\d+(?:\.\d+){0,2})(?:-([\dA-Za-z.-]+))?(?:\+[\dA-Za-z.-]+)?$/;

export function parseVersion(text: string): Version | undefined {
  const [, numbers, prerelease] = VERSION.exec(text) ?? [];
  if (numbers === undefined) return undefined;
  return { numbers: numbers.split('.').map(Number), prerelease: prerelease?.split('.') ?? [] };
}

function compareIdentifiers(a: string, b: string): number {
  const [aIsNumber, bIsNumber] = [/^\d+$/.test(a), /^\d+$/.test(b)];
  if (aIsNumber && bIsNumber) return Number(a) - Number(b);
  return Number(bIsNumber) - Number(aIsNumber) || compareText(a, b);
}

/** Semantic versioning's order. Numbers that are left out count as zero. */
export function compareVersions(a: Version, b: Version): number {
  const byNumber = [0, 1, 2].map((place) => (a.numbers[place] ?? 0) - (b.numbers[place] ?? 0));
  const byMaturity = Number(a.prerelease.length === 0) - Number(b.prerelease.length === 0);
  const byIdentifier = a.prerelease
    .slice(0, b.prerelease.length)
    .map((identifier, place) => compareIdentifiers(identifier, b.prerelease[place] ?? ''));
  return (
    [...byNumber, byMaturity, ...byIdentifier].find(Boolean) ?? a.prerelease.length - b.prerelease.length
  );
}

/** What is no version comes before all that are. */
export function compareVersionTexts(a: string | undefined, b: string | undefined): number {
  const [left, right] = [parseVersion(a ?? ''), parseVersion(b ?? '')];
  return left && right
    ? compareVersions(left, right)
    : Number(left !== undefined) - Number(right !== undefined);
}
