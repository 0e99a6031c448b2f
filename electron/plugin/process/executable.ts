import fs from 'node:fs/promises';
import { fail, messageOf } from '../../common/values/diagnostics.ts';
import { goPlatform, type Platform, platformName } from './platform.ts';

const HEADER_BYTES = 4096;
const NOT_A_PROVIDER = 'Not a provider';
const NOT_EXECUTABLE = 'The provider is not executable';

const ELF_SYSTEMS: Record<number, string> = { 2: 'netbsd', 6: 'solaris', 9: 'freebsd', 12: 'openbsd' };
const ELF_PROCESSORS: Record<number, string> = {
  3: '386',
  21: 'ppc64',
  22: 's390x',
  40: 'arm',
  62: 'amd64',
  183: 'arm64',
  243: 'riscv64',
};
const MACH_PROCESSORS: Record<number, string> = { 7: '386', 0x1000007: 'amd64', 0x100000c: 'arm64' };
const PE_PROCESSORS: Record<number, string> = { 0x14c: '386', 0x8664: 'amd64', 0xaa64: 'arm64' };

function platformOf(header: Buffer): Platform | undefined {
  const magic = header.toString('hex', 0, 4);
  if (magic === '7f454c46') {
    const machine = header[5] === 2 ? header.readUInt16BE(18) : header.readUInt16LE(18);
    return { system: ELF_SYSTEMS[header.readUInt8(7)] ?? 'linux', processor: ELF_PROCESSORS[machine] };
  }
  if (magic === 'cffaedfe' || magic === 'cefaedfe') {
    return { system: 'darwin', processor: MACH_PROCESSORS[header.readUInt32LE(4)] };
  }
  if (magic === 'cafebabe') return { system: 'darwin' };
  if (!magic.startsWith('4d5a')) return undefined;
  const machineAt = header.readUInt32LE(0x3c) + 4;
  const machine = machineAt + 2 <= header.length ? header.readUInt16LE(machineAt) : 0;
  return { system: 'windows', processor: PE_PROCESSORS[machine] };
}

function runsOn(here: Platform, { system, processor = here.processor }: Platform): boolean {
  if (system !== here.system) return false;
  // These two translate between processors.
  if (system === 'darwin' || system === 'windows') return true;
  return (
    processor === here.processor || ['amd64 386', 'arm64 arm'].includes(`${here.processor} ${processor}`)
  );
}

async function readHeader(path: string): Promise<Buffer> {
  const file = await fs.open(path);
  try {
    return (await file.read(Buffer.alloc(HEADER_BYTES), 0, HEADER_BYTES, 0)).buffer;
  } finally {
    await file.close();
  }
}

/** Checked before starting: the system hands a file that it cannot run to the shell, as if it were a script. */
export async function checkExecutable(path: string, here = goPlatform()): Promise<void> {
  const unreadable = (error: NodeJS.ErrnoException): never =>
    error.code === 'ENOENT' || error.code === 'ENOTDIR'
      ? fail('Provider not found', `${path} does not exist.`)
      : fail('Cannot read the provider', messageOf(error));
  const stats = await fs.stat(path).catch(unreadable);
  if (stats.isDirectory()) {
    fail(NOT_A_PROVIDER, `${path} is a folder. Choose the executable file, named terraform-provider-TYPE.`);
  }
  if (!stats.isFile()) fail(NOT_A_PROVIDER, `${path} is not a regular file.`);

  const header = await readHeader(path).catch(unreadable);
  const platform = platformOf(header);
  if (platform && !runsOn(here, platform)) {
    fail(
      'Provider for another platform',
      `${path} is built for ${platformName(platform)}, and this is ${platformName(here)}.`,
    );
  }
  const start = header.toString('latin1', 0, 2);
  if (start === 'PK')
    fail(NOT_A_PROVIDER, `${path} is a zip archive. Unpack it and choose the executable inside.`);
  if (!platform && start !== '#!') fail(NOT_A_PROVIDER, `${path} is neither a program nor a script.`);
  if (here.system === 'windows') {
    // There the name says what may run, and no permission does.
    if (!platform) fail(NOT_A_PROVIDER, `${path} is a script, and Windows starts only programs.`);
    if (!/\.exe$/i.test(path)) fail(NOT_EXECUTABLE, `${path} needs a name that ends in .exe. Rename it.`);
    return;
  }
  await fs
    .access(path, fs.constants.X_OK)
    .catch(() => fail(NOT_EXECUTABLE, `${path} lacks permission to run. Give it that with chmod +x.`));
}
