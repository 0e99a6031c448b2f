import { describeEndpoint } from '../common/attach/reattach.ts';
import { countOf } from '../common/changes/describe.ts';
import {
  type Inventory,
  ORIGINS,
  type PackageView,
  type ReplacementView,
  type RequirementView,
  standingOf,
} from '../common/contract/catalog.ts';
import { type Line, spaced, styled } from './styled.ts';

const heading = (text: string): Line => [styled(text, 'bold')];

function requirementLines(view: RequirementView): Line[] {
  const { address, status, selected, reason, onlyInState } = view;
  const found = status === 'found';
  const head = [
    styled(found ? '  ✓ ' : '  ✗ ', found ? 'green' : 'red'),
    [address, selected?.version].filter(Boolean).join(' '),
    styled(`  ${standingOf(view)}${onlyInState ? '; only the state names it' : ''}`, found ? 'dim' : 'red'),
  ];
  if (view.attached) return [head, [`    ${describeEndpoint(view.attached)}`]];
  if (!selected) return [head];
  return [head, [`    ${selected.path}`], [styled(`    ${ORIGINS[selected.origin]}: ${reason}`, 'dim')]];
}

function packageLines(packages: readonly PackageView[]): Line[] {
  const rows = packages.map(({ address, type, version = '-', platform, origin }) => [
    address ?? `(any namespace)/${type}`,
    version,
    platform,
    ORIGINS[origin],
  ]);
  const widths = [0, 1, 2].map((column) => Math.max(...rows.map((row) => row[column]?.length ?? 0)));
  return packages.flatMap(({ path, passedOver }, index) => [
    ['  ', (rows[index] ?? []).map((cell, column) => cell.padEnd(widths[column] ?? 0)).join('  ')],
    [styled(`    ${path}`, 'dim')],
    ...(passedOver ? [[styled(`    Not used: ${passedOver}.`, 'yellow')]] : []),
  ]);
}

export function providerLines(
  { packages, places }: Inventory,
  requirements: readonly RequirementView[],
): Line[] {
  const searched = places.filter((place) => place.searched);
  return spaced([
    packages.length > 0
      ? [heading('On this machine'), ...packageLines(packages)]
      : [heading('No provider was found. Looked in:'), ...searched.map(({ path }) => [`  ${path}`])],
    requirements.length > 0 ? [heading('This workspace'), ...requirements.flatMap(requirementLines)] : [],
  ]);
}

export function replacementLines({ from, to, objects, sources }: ReplacementView): Line[] {
  const list = (title: string, items: readonly string[]): Line[] =>
    items.length > 0 ? [heading(title), ...items.map((item) => [`  ${item}`])] : [];
  return spaced([
    [[styled(`- ${from}`, 'red')], [styled(`+ ${to}`, 'green')]],
    list(`${countOf(objects.length, 'object')} in state:`, objects),
    list('The source in required_providers of:', sources),
  ]);
}
