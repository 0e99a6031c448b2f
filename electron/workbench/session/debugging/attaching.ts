// The window's environment is the one record of what is attached, so a pasted line acts just as the variable does.
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { ProviderBinary } from '../../../catalog/binary.ts';
import { formatProviderAddress } from '../../../common/addresses/provider.ts';
import {
  addressOfAttachment,
  type Attachment,
  attachmentsIn,
  parseReattach,
  REATTACH_VARIABLE,
  reattachJson,
  serves,
  withAttachments,
} from '../../../common/attach/reattach.ts';
import type { AttachmentsView } from '../../../common/contract/attachments.ts';
import { type Diagnostic, diagnosticsOf, fail } from '../../../common/values/diagnostics.ts';
import { Documents } from '../../../workspace/documents.ts';
import { createWorkspaceFolder } from '../../../workspace/folders.ts';
import { type SurveyOptions, surveyProviders } from '../../provider-survey.ts';
import { adoptBinary } from '../binaries.ts';
import type { OpenWorkspace } from '../open-workspace.ts';
import { scratchNameFor, scratchRoot } from '../scratch.ts';
import type { Session } from '../session.ts';

async function checkListening(attachment: Attachment): Promise<void> {
  return (await import('../../../plugin/attach/attached-peer.ts')).checkListening(attachment);
}

function read(env: NodeJS.ProcessEnv): { attached: Attachment[]; problems: readonly Diagnostic[] } {
  try {
    return { attached: attachmentsIn(env), problems: [] };
  } catch (error) {
    return { attached: [], problems: diagnosticsOf(error) };
  }
}

function write(env: NodeJS.ProcessEnv, attached: readonly Attachment[]): void {
  if (attached.length > 0) env[REATTACH_VARIABLE] = reattachJson(attached);
  else delete env[REATTACH_VARIABLE];
}

export async function attachmentsView(env: NodeJS.ProcessEnv): Promise<AttachmentsView> {
  const { attached, problems } = read(env);
  const views = attached.map(async (attachment) => ({
    ...attachment,
    isListening: await checkListening(attachment).then(
      () => true,
      () => false,
    ),
  }));
  return { attached: await Promise.all(views), problems };
}

/** Its path stays the same from one start to the next, and so does its scratch workspace. */
const asBinary = (attached: Attachment): ProviderBinary => ({
  path: attached.source,
  address: addressOfAttachment(attached),
  origin: 'attached',
  attached,
});

/** Like a binary that is opened, it serves the workspace's provider of its type, or else is declared. */
async function adopt(
  attachment: Attachment,
  search: SurveyOptions,
  documents: Documents,
): Promise<Attachment> {
  const needed = (await surveyProviders(search)).map(({ address }) => address);
  if (needed.some((address) => serves(attachment, address))) return attachment;
  const [namesake, ...others] = needed.filter(({ type }) => type === addressOfAttachment(attachment).type);
  if (namesake && others.length > 0)
    fail(
      `It is not clear which provider ${attachment.source} is`,
      `Change its name in the line to ${[namesake, ...others].map(formatProviderAddress).join(' or ')}.`,
    );
  if (namesake) return { ...attachment, source: formatProviderAddress(namesake) };
  await adoptBinary(search, documents, asBinary(attachment));
  return attachment;
}

async function add(
  added: readonly Attachment[],
  search: SurveyOptions & { env: NodeJS.ProcessEnv },
  documents: Documents,
): Promise<void> {
  const adopted: Attachment[] = [];
  for (const attachment of added) adopted.push(await adopt(attachment, search, documents));
  // One that now goes by the workspace's address is not kept under its own too.
  const others = withAttachments(read(search.env).attached, added).slice(0, -added.length);
  write(search.env, withAttachments(others, adopted));
}

/** Whatever served those providers until now, a process of ours or a connection, is let go. */
function switching(workspace: OpenWorkspace, env: NodeJS.ProcessEnv, change: () => unknown): Promise<void> {
  return workspace.change(async () => {
    const before = read(env).attached;
    await change();
    const all = [...before, ...read(env).attached];
    const changed = all.filter((one) => all.filter((other) => isDeepStrictEqual(one, other)).length === 1);
    const types = new Set(changed.map((attachment) => addressOfAttachment(attachment).type));
    await workspace.project.pool.processes.stop(({ name }) => types.has(path.posix.basename(name)));
  });
}

/** Gives a scratch folder to open, if no workspace is. */
export async function attach(
  { workspaceIfOpen: workspace, options, outside }: Session,
  text: string,
): Promise<string | undefined> {
  const { env, pluginDirs } = options;
  const added = parseReattach(text);
  const [first = fail('Nothing to attach to', 'Paste the line that the provider printed.')] = added;
  await Promise.all(added.map(checkListening));
  if (workspace) {
    await switching(workspace, env, () => add(added, workspace.options, workspace.documents));
    return undefined;
  }
  const folder = path.join(await scratchRoot(env), scratchNameFor(asBinary(first)));
  await createWorkspaceFolder(folder);
  const search = { folder, env, pluginDirs, reach: outside.reachOf(folder) };
  await add(added, search, new Documents(search));
  return folder;
}

export async function detach(
  { workspaceIfOpen: workspace, options: { env } }: Session,
  source?: string,
): Promise<void> {
  const remove = (): void =>
    write(env, source === undefined ? [] : read(env).attached.filter((each) => each.source !== source));
  await (workspace ? switching(workspace, env, remove) : remove());
}
