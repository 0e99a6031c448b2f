import { expect, test } from 'vitest';
import { formatProviderAddress, parseProviderAddress } from '../common/addresses/provider.ts';
import { requirementsOf } from './provider-requirements.ts';

const TERRAFORM = 'registry.terraform.io/hashicorp/aws';
const OPENTOFU = 'registry.opentofu.org/hashicorp/aws';
const HOSTLESS = 'hashicorp/aws';

function moduleRequiring([source, ...inChildren]: string[]) {
  return {
    requiredProviders: new Map([['aws', { address: parseProviderAddress(source), constraints: [] }]]),
    calls: new Map(inChildren.length > 0 ? [['child', { module: moduleRequiring(inChildren) }]] : []),
  };
}

test.for([
  ['a hostless source stays open without state', [HOSTLESS], [], [[HOSTLESS]]],
  ["it tries the state's host first", [HOSTLESS], [OPENTOFU], [[OPENTOFU, HOSTLESS]]],
  ["a child's hostless source is its caller's provider", [TERRAFORM, HOSTLESS], [TERRAFORM], [[TERRAFORM]]],
  [
    'unless the state shows them to be two',
    [TERRAFORM, HOSTLESS],
    [TERRAFORM, OPENTOFU],
    [[TERRAFORM], [OPENTOFU, HOSTLESS]],
  ],
  [
    'a private host is never meant',
    [HOSTLESS],
    ['example.test/hashicorp/aws'],
    [[HOSTLESS], ['example.test/hashicorp/aws']],
  ],
  [
    'a legacy address is the declared provider of its type',
    ['example.test/mine/aws'],
    ['registry.terraform.io/-/aws'],
    [['example.test/mine/aws']],
  ],
])('%s', ([, declared, stored, candidates]) => {
  const found = requirementsOf(moduleRequiring(declared), stored.map(parseProviderAddress));
  expect(found.map((requirement) => requirement.candidates.map(formatProviderAddress))).toEqual(candidates);
});
