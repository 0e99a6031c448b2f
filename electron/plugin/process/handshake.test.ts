import { expect, test } from 'vitest';
import { parseHandshake } from './handshake.ts';

test('a loopback port is accepted, as on Windows', () => {
  expect(parseHandshake('1|6|tcp|127.0.0.1:10000|grpc|\r', 'p')).toEqual({
    protocol: 6,
    network: 'tcp',
    address: '127.0.0.1:10000',
  });
});

test.each([
  ['1|7|unix|s|grpc|', 'speaks protocol 7'],
  ['1|5|unix|s', 'offers netrpc'],
  ['2|5|unix|s|grpc|', 'handshake 2'],
  ['1|5|tcp|example.test:80|grpc|', 'neither a socket file nor a loopback port'],
  ['1|5|unix|s|grpc|AAAA', 'a certificate that cannot be read'],
])('%s is refused', (line, message) => {
  expect(() => parseHandshake(line, 'p')).toThrow(message);
});
