// TF_REATTACH_PROVIDERS: where providers that someone else started are listening.
import {
  formatProviderAddress,
  isPublicRegistry,
  LEGACY_NAMESPACE,
  parseProviderAddress,
  type ProviderAddress,
} from '../addresses/provider.ts';
import { fail } from '../values/diagnostics.ts';

export const REATTACH_VARIABLE = 'TF_REATTACH_PROVIDERS';

export interface Endpoint {
  readonly protocol: 5 | 6;
  readonly network: 'unix' | 'tcp';
  /** A socket's path, or `HOST:PORT`. */
  readonly address: string;
  /** Zero if it is not known. */
  readonly pid: number;
}

export interface Attachment extends Endpoint {
  /** As the line spells it. */
  readonly source: string;
}

const LOOPBACK = /^(?:127(?:\.\d+){3}|\[::1\]|localhost):\d+$/;
export const isLoopback = (address: string): boolean => LOOPBACK.test(address);

const INVALID = `Invalid ${REATTACH_VARIABLE}`;
const MAX_LENGTH = 32_768;
/** Providers log JSON too, so the object is known by how its first entry starts. */
const OBJECT_START = /\{\s*"[^"]*"\s*:\s*\{\s*"(?:Protocol|ProtocolVersion|Pid|Test|Addr)"/gi;

const isObject = (json: unknown): json is Record<string, unknown> =>
  typeof json === 'object' && json !== null && !Array.isArray(json);

/** The CLIs take field names in any case. */
const field = (json: unknown, name: string): unknown =>
  isObject(json)
    ? Object.entries(json).find(([key]) => key.toLowerCase() === name.toLowerCase())?.[1]
    : undefined;

/** A list may be nested too deeply to print. */
const shown = (json: unknown): string => (typeof json === 'object' ? '{…}' : JSON.stringify(json));

function attachmentOf([source, entry]: [string, unknown]): Attachment {
  const invalid = (problem: string): never => fail(INVALID, `The entry for "${source}" ${problem}.`);
  if (!parseProviderAddress(source)) invalid('is not named by a provider’s source address');
  const transport = field(entry, 'Protocol') ?? 'grpc';
  if (transport !== 'grpc') invalid(`has the protocol ${shown(transport)}, and only grpc is spoken`);
  // Early versions of the SDK print none.
  const protocol = field(entry, 'ProtocolVersion') || 5;
  if (protocol !== 5 && protocol !== 6)
    return invalid(`has protocol version ${shown(protocol)}; only 5 and 6 are supported`);
  const [network, address] = ['Network', 'String'].map((name) => field(field(entry, 'Addr'), name));
  if (typeof address !== 'string' || address === '') return invalid('has no address in Addr.String');
  if (network !== 'unix' && network !== 'tcp') return invalid('needs "unix" or "tcp" in Addr.Network');
  if (network === 'tcp' && !isLoopback(address))
    invalid(
      `names ${address}, which is not a loopback port. Calls carry credentials and are not encrypted, so forward the port to this machine`,
    );
  const pid = field(entry, 'Pid');
  return { source, protocol, network, address, pid: Number.isSafeInteger(pid) ? Number(pid) : 0 };
}

/** Undoes what terminals, chat programs and quoting do to the JSON. */
function unwrapped(text: string): string {
  const plain = text
    // oxlint-disable-next-line no-control-regex
    .replace(/\u001b\[[\d;]*m|[\r\n\u200b\ufeff]/g, '')
    .replace(/[“”]/g, '"')
    .replaceAll('\u00a0', ' ')
    .replace(/'"'"'|'\\''/g, "'")
    .replace(/(\$env:\w+\s*=\s*')((?:[^']|'')*)/gi, (_, start: string, quoted: string) => {
      return start + quoted.replaceAll("''", "'");
    });
  if (/\{\s*""/.test(plain)) return plain.replaceAll('""', '"');
  return /\{\s*[\\`]"/.test(plain) ? plain.replace(/[\\`](["\\])/g, '$1') : plain;
}

function objectAt(text: string, start: number): Record<string, unknown> {
  let depth = 0;
  for (const { 0: token, index } of text.slice(start).matchAll(/"(?:[^"\\]|\\.)*"|[{}]/g)) {
    depth += Number(token === '{') - Number(token === '}');
    if (depth > 0) continue;
    try {
      return JSON.parse(text.slice(start, start + index + 1)) as Record<string, unknown>;
    } catch {
      break;
    }
  }
  return fail(INVALID, 'Its JSON is cut off or damaged. Copy the whole line, up to the last }}}.');
}

const spelledOut = (source: string): ProviderAddress =>
  parseProviderAddress(source) ?? fail('Invalid provider address', source);

/** A provider is built under one registry's name, and serves the workspaces of both CLIs. */
function isSameOwner(a: ProviderAddress, b: ProviderAddress): boolean {
  const registry = ({ host }: ProviderAddress): string => (isPublicRegistry(host) ? '' : host);
  return a.type === b.type && a.namespace === b.namespace && registry(a) === registry(b);
}

/** Whether it would serve this address, of the configuration or the state. */
export function serves({ source }: Pick<Attachment, 'source'>, wanted: ProviderAddress): boolean {
  const own = spelledOut(source);
  const isByType = !source.includes('/') || wanted.namespace === LEGACY_NAMESPACE;
  return isByType ? own.type === wanted.type : isSameOwner(own, wanted);
}

export const addressOfAttachment = ({ source }: Pick<Attachment, 'source'>): ProviderAddress =>
  spelledOut(source);

/** The one that is named most exactly. */
export function attachmentFor(all: readonly Attachment[], wanted: ProviderAddress): Attachment | undefined {
  const fitting = all.filter((attachment) => serves(attachment, wanted));
  return (
    fitting.find(({ source }) => source.toLowerCase() === formatProviderAddress(wanted)) ??
    fitting.find(({ source }) => source.includes('/')) ??
    fitting[0]
  );
}

/** A new line for a provider replaces those that it had. */
export const withAttachments = (old: readonly Attachment[], added: readonly Attachment[]): Attachment[] => [
  ...old.filter(
    (each) => !added.some((other) => isSameOwner(spelledOut(other.source), spelledOut(each.source))),
  ),
  ...added,
];

/** Reads the variable's value, or all that providers print around it for any shell. Throws `DiagnosticError`. */
export function parseReattach(text: string): Attachment[] {
  if (text.length > MAX_LENGTH)
    fail(INVALID, `It is longer than ${MAX_LENGTH} characters. Copy only the line that sets the variable.`);
  if (/^(?:\{\s*\})?$/.test(text.trim())) return [];
  const plain = unwrapped(text);
  const starts = [...plain.matchAll(OBJECT_START)];
  if (starts.length === 0)
    fail(
      INVALID,
      `It names no provider. One that is started with -debug prints a line like ${REATTACH_VARIABLE}='{"registry.terraform.io/…":{…}}'.`,
    );
  return starts
    .map(({ index }) => Object.entries(objectAt(plain, index)).map(attachmentOf))
    .reduce(withAttachments);
}

export const attachmentsIn = (env: Readonly<Record<string, string | undefined>>): Attachment[] =>
  parseReattach(env[REATTACH_VARIABLE] ?? '');

/** The variable's value. `Test` keeps the CLIs from killing the process when they are done. */
export function reattachJson(attachments: readonly Attachment[]): string {
  const entries = attachments.map(({ source, protocol, pid, network, address }) => [
    source,
    {
      Protocol: 'grpc',
      ProtocolVersion: protocol,
      Pid: pid,
      Test: true,
      Addr: { Network: network, String: address },
    },
  ]);
  return JSON.stringify(Object.fromEntries(entries));
}

export const reattachCommand = (json: string): string =>
  `export ${REATTACH_VARIABLE}='${json.replaceAll("'", `'\\''`)}'`;

export const describeEndpoint = ({ pid, address }: Endpoint): string =>
  pid > 0 ? `process ${pid} at ${address}` : `the process at ${address}`;
