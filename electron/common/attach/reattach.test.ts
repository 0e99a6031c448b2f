import { expect, test } from 'vitest';
import { parseProviderAddress } from '../addresses/provider.ts';
import { attachmentFor, parseReattach, reattachCommand, reattachJson } from './reattach.ts';

const ONE = {
  source: 'registry.terraform.io/acme/x',
  protocol: 6,
  network: 'unix',
  address: "/tmp/o'b {1}/p",
  pid: 7,
} as const;
const json = reattachJson([ONE]);
const inSh = `TF_REATTACH_PROVIDERS='${json.replaceAll("'", `'"'"'`)}'`;
const inCmd = `set "TF_REATTACH_PROVIDERS=${json}"`;
const inPowerShell = `$env:TF_REATTACH_PROVIDERS='${json.replaceAll("'", "''")}'`;

test.each([
  ['bare JSON', json],
  ['indented JSON', JSON.stringify(JSON.parse(json), undefined, 2)],
  [
    'sh, with logs around it',
    `{"@level":"debug","address":"/tmp/p"}\nProvider started:\n\n\t${inSh}\n{"@level":"trace"`,
  ],
  ['both Windows shells', `\tCommand Prompt:\t${inCmd}\r\n\tPowerShell:\t${inPowerShell}\r\n`],
  ['our own line', reattachCommand(json)],
  ['a debugger’s settings', `"env": { "TF_REATTACH_PROVIDERS": ${JSON.stringify(json)} }`],
  ['a wrapped and coloured line', `\u001b[32m${inSh.replace(/.{40}/g, '$&\n')}\u001b[0m`],
  ['curly quotes', json.replaceAll('"', '”')],
  ['an older line above it', `${reattachJson([{ ...ONE, pid: 3 }])}\n${json}`],
  ['other cases of letters', json.replace('Protocol', 'protocol').replace('Addr', 'addr')],
])('reads %s', (_, text) => {
  expect(parseReattach(text)).toEqual([ONE]);
});

test('nothing is no provider, and no version is protocol 5', () => {
  expect([parseReattach(' '), parseReattach('{}')]).toEqual([[], []]);
  expect(parseReattach(json.replace('"ProtocolVersion":6,', ''))[0]?.protocol).toBe(5);
});

test.each([
  ['Provider started.', 'names no provider'],
  [json.slice(0, -1), 'cut off'],
  [json.replace('grpc', 'netrpc'), 'only grpc'],
  [json.replace(':6', ':4'), 'only 5 and 6'],
  [json.replace('acme', 'a b'), 'source address'],
  [reattachJson([{ ...ONE, network: 'tcp', address: 'example.test:1' }]), 'not a loopback port'],
])('refuses %s', (text, why) => {
  expect(() => parseReattach(text)).toThrow(why);
});

test.each([
  ['registry.terraform.io/acme/x', 'registry.opentofu.org/acme/x', true],
  ['Acme/X', 'registry.terraform.io/acme/x', true],
  ['x', 'example.test/acme/x', true],
  ['example.test/acme/x', 'registry.terraform.io/-/x', true],
  ['example.test/acme/x', 'acme/x', false],
  ['other/x', 'acme/x', false],
])('%s serves %s: %s', (source, wanted, serves) => {
  expect(attachmentFor([{ ...ONE, source }], parseProviderAddress(wanted)!) !== undefined).toBe(serves);
});
