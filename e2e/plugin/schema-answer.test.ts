import { once } from 'node:events';
import fs from 'node:fs';
import http2 from 'node:http2';
import { expect, onTestFinished, test } from 'vitest';
import { startProvider } from '../../electron/plugin/start.ts';
import { temporaryFolder } from '../support/folders.ts';
import { labEnv } from '../support/lab.ts';
import { shellScript } from './processes.testing.ts';

/** Starts a provider on a loopback port, whose answer to the schema call is these chunks and trailers. */
async function startAnswering(chunks, trailers) {
  const cwd = temporaryFolder();
  const server = http2.createServer((request, response) => {
    if (request.url.endsWith('/Shutdown')) fs.writeFileSync(`${cwd}/done`, '');
    const isSchema = request.url.endsWith('/GetProviderSchema');
    const [body, verdict] = isSchema ? [chunks, trailers] : [[], { 'grpc-status': '12' }];
    response.writeHead(200, { 'content-type': 'application/grpc', ...(body.length === 0 && verdict) });
    response.addTrailers(verdict);
    for (const chunk of body) response.write(Buffer.from(chunk));
    response.end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const path = shellScript(
    `echo '1|6|tcp|127.0.0.1:${server.address().port}|grpc|'; until [ -e done ]; do sleep 0.05; done`,
  );
  const provider = await startProvider({ path, cwd, env: labEnv() });
  await provider.close();
  return provider.schema;
}

const OK = { 'grpc-status': '0' };

test('a schema arrives over a port, in any chunks', async () => {
  const { types } = await startAnswering(
    [
      [0, 0],
      [0, 0, 5, 0x12],
      [3, 0x0a, 1, 0x61],
    ],
    OK,
  );
  expect([...types.resource.keys()]).toEqual(['a']);
});

test.each([
  ['too large', [[0, 0x30, 0, 0, 0]], OK, 'GetProviderSchema call with 768 MB, and the limit is 512 MB'],
  ['an error', [], { 'grpc-status': '2', 'grpc-message': 'no%20spec' }, 'with an error: no spec'],
  ['cut short', [[0, 0, 0, 0, 9, 0x12, 0]], OK, 'its answer ended early'],
])('an answer that is %s is refused', async (_, chunks, trailers, message) => {
  await expect(startAnswering(chunks, trailers)).rejects.toThrow(message);
});
