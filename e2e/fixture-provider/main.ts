import { randomBytes, X509Certificate } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import { Server, ServerCredentials } from '@grpc/grpc-js';
import { addServices } from './services.ts';
import { settings } from './settings.ts';

const MAGIC_COOKIE = 'd602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2';
const MESSAGE_LIMIT = 256 * 1024 * 1024;
const { env } = process;

/** Trusts the client's certificate alone. Ours is made with the bundle, which spares each start the work. */
function mutualTls(clientPem: string): { credentials: ServerCredentials; certificate: string } {
  const pem = fs.readFileSync(new URL('server.pem', import.meta.url));
  return {
    credentials: ServerCredentials.createSsl(
      Buffer.from(clientPem),
      [{ private_key: pem, cert_chain: pem }],
      true,
    ),
    certificate: new X509Certificate(pem).raw.toString('base64').replaceAll('=', ''),
  };
}

if (env.TF_PLUGIN_MAGIC_COOKIE !== MAGIC_COOKIE) {
  console.error('This is a provider plugin. It is not meant to be run directly.');
  process.exit(1);
}

// Real providers ignore Ctrl-C and outlive their parent. Ending them is the client's job.
process.on('SIGINT', () => undefined);
process.stdout.on('error', () => undefined);

const socket = path.join(
  env.PLUGIN_UNIX_SOCKET_DIR ?? os.tmpdir(),
  `plugin${randomBytes(4).toString('hex')}`,
);
const { credentials, certificate } = env.PLUGIN_CLIENT_CERT
  ? mutualTls(env.PLUGIN_CLIENT_CERT)
  : { credentials: ServerCredentials.createInsecure(), certificate: '' };
const server = new Server({ 'grpc.max_receive_message_length': MESSAGE_LIMIT });
addServices(server, () => {
  fs.rmSync(socket, { force: true });
  process.exit(0);
});
const bind = promisify(server.bindAsync.bind(server));
const port = await bind(settings.listensOnPort ? '127.0.0.1:0' : `unix:${socket}`, credentials);
const place = settings.listensOnPort ? `tcp|127.0.0.1:${port}` : `unix|${socket}`;
console.log(`1|${settings.protocol}|${place}|grpc|${certificate}`);
