import { once } from 'node:events';
import http2 from 'node:http2';
import { buffer } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { SESSION_OPTIONS } from './channel.ts';
import { DirectCalls } from './direct-calls.ts';
import { status } from './status.ts';
import { StreamedCalls } from './streamed-calls.ts';

/** A server that echoes, and does as the path says. */
async function connected() {
  const seen: string[] = [];
  const reset: string[] = [];
  const server = http2.createServer(SESSION_OPTIONS);
  server.on('stream', (stream, { ':path': path }) => {
    seen.push(path);
    stream.on('error', () => undefined);
    stream.on('close', () => stream.rstCode === http2.constants.NGHTTP2_CANCEL && reset.push(path));
    if (path === '/drop') return stream.session.destroy();
    if (path === '/hang') return undefined;
    stream.respond({ ':status': 200 }, { waitForTrailers: true });
    if (path === '/huge') return void stream.write(Buffer.from('007fffffff', 'hex'));
    const verdict = path === '/fail' ? { 'grpc-status': 2, 'grpc-message': '%C3%A9'.repeat(5000) } : {};
    stream.on('wantTrailers', () => stream.sendTrailers({ 'grpc-status': 0, ...verdict }));
    return void buffer(stream).then((bytes) => stream.end(path === '/echo' ? bytes : undefined));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const handshake = { protocol: 6, network: 'tcp', address: `127.0.0.1:${server.address().port}` };
  const calls = new DirectCalls(handshake);
  onTestFinished(() => {
    calls.close();
    server.close();
  });
  const ask = (path: string, request = Buffer.alloc(0)) =>
    new Promise((resolve) => calls.ask(path, request, (failure, response) => resolve(failure ?? response)));
  return { calls, ask, seen, reset, handshake };
}

test('calls of any size get their own answers', async () => {
  const { ask } = await connected();
  const requests = [0, 1, 30e6, 70_000, 20e6, 5].map((size, index) => Buffer.alloc(size, index));
  const answers = await Promise.all(requests.map((request) => ask('/echo', request)));
  expect(answers.map((answer, index) => Buffer.compare(answer, requests[index]))).toEqual([0, 0, 0, 0, 0, 0]);
});

test('a failure keeps its whole message, and success without an answer is a failure', async () => {
  const { ask } = await connected();
  expect(await ask('/fail')).toEqual({ code: status.UNKNOWN, details: 'é'.repeat(5000) });
  expect(await ask('/nothing')).toMatchObject({ code: status.INTERNAL });
});

test('a call that loses its connection is not sent again, and the next one connects anew', async () => {
  const { ask, seen } = await connected();
  expect(await ask('/drop')).toMatchObject({ code: status.UNAVAILABLE });
  expect(await ask('/echo', Buffer.from('a'))).toEqual(Buffer.from('a'));
  expect(seen).toEqual(['/drop', '/echo']);
});

test('a cancelled call replies once and leaves the others alone; after closing, none is sent', async () => {
  const { calls, ask } = await connected();
  const replies = [];
  const call = calls.ask('/hang', Buffer.alloc(0), (failure) => replies.push(failure.code));
  const other = ask('/echo', Buffer.from('b'));
  call.cancel();
  call.cancel();
  expect(await other).toEqual(Buffer.from('b'));
  calls.close();
  expect(await ask('/echo')).toMatchObject({ code: status.UNAVAILABLE });
  expect(replies).toEqual([status.CANCELLED]);
});

test('cancelled calls are reset one by one, since many resets silence the session, and all at closing', async () => {
  const { calls, ask, seen, reset } = await connected();
  const hanging = Array.from({ length: 90 }, () => calls.ask('/hang', Buffer.alloc(0), () => undefined));
  await ask('/echo');
  for (const call of hanging) call.cancel();
  await expect.poll(() => reset.length).toBeGreaterThan(0);
  await ask('/echo');
  expect([seen.length, reset.length < 45]).toEqual([92, true]);
  calls.close();
  await expect.poll(() => reset.length).toBe(90);
});

test('an answer past the limit is refused at its first bytes, in a stream too', async () => {
  const { ask, handshake } = await connected();
  expect(await ask('/huge')).toMatchObject({ code: status.RESOURCE_EXHAUSTED });
  const streams = new StreamedCalls(handshake);
  onTestFinished(() => streams.close());
  const call = streams.receive('/huge', Buffer.alloc(0));
  await buffer(call.events);
  expect(call.failure).toMatchObject({ code: status.RESOURCE_EXHAUSTED });
});
