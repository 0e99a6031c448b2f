// An attached provider comes before every search, whatever the constraints and the lock file say.
import { formatProviderAddress, parseProviderAddress, sameProvider } from '../common/addresses/provider.ts';
import {
  addressOfAttachment,
  type Attachment,
  attachmentFor,
  attachmentsIn,
  REATTACH_VARIABLE,
} from '../common/attach/reattach.ts';
import { type Diagnostic, warningDiagnostic } from '../common/values/diagnostics.ts';
import type { ProviderBinary } from './binary.ts';
import { readLockFile } from './lock-file.ts';
import { makeRequest, type ProviderRequest, type WantedProvider } from './request.ts';

/** The workspace keeps the address that it has for the provider, so that its state does not change hosts. */
export async function attachedFor(
  wanted: WantedProvider,
  attachments: readonly Attachment[],
  folder: string,
): Promise<{ binary: ProviderBinary; request: ProviderRequest } | undefined> {
  if (!attachmentFor(attachments, wanted.address)) return undefined;
  const request = makeRequest({ ...wanted, constraints: [] }, await readLockFile(folder).catch(() => []));
  const { settled, choices, anyOwner } = request;
  const attached = attachmentFor(attachments, anyOwner ? wanted.address : (settled ?? choices[0]));
  if (!attached) return undefined;
  const own = addressOfAttachment(attached);
  const address = settled ?? choices.find((choice) => sameProvider(choice, own)) ?? choices[0];
  return { binary: { path: attached.address, address, origin: 'attached', attached }, request };
}

/** For a command that takes a binary or a source address. */
export async function attachedNamed(
  source: string,
  env: NodeJS.ProcessEnv,
): Promise<ProviderBinary | undefined> {
  const address = parseProviderAddress(source);
  const found =
    address && (await attachedFor({ address, constraints: [] }, attachmentsIn(env), process.cwd()));
  return found?.binary;
}

/** Otherwise the author waits at a breakpoint while a released build does the work. */
export function unusedNamesakes(
  { address }: WantedProvider,
  attachments: readonly Attachment[],
): Diagnostic[] {
  const name = formatProviderAddress(address);
  return attachments
    .filter((attachment) => addressOfAttachment(attachment).type === address.type)
    .map(({ source }) =>
      warningDiagnostic(
        `The attached ${source} does not serve ${name}`,
        `Their addresses differ. If it should, write "${name}" for it in ${REATTACH_VARIABLE}, or change the source in required_providers.`,
      ),
    );
}
