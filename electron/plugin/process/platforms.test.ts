import { execFile } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import { temporaryFolder } from '../../../e2e/support/folders.ts';
import { pretendPlatform } from '../../../e2e/support/platform.ts';
import { providerEnvironment } from './environment.ts';
import { checkExecutable } from './executable.ts';
import { killWithDescendants } from './kill.ts';
import { goPlatform } from './platform.ts';
import { PluginProcess } from './plugin-process.ts';
import { quarantineAdvice } from './quarantine.ts';

// The other systems' own programs: xattr and taskkill.
vi.mock('node:child_process', async (original) => ({ ...(await original()), execFile: vi.fn() }));
const answerWith = (error) => execFile.mockImplementation((_file, _args, _options, done) => done(error));
beforeEach(() => void execFile.mockReset());

function fileWith(name, content, mode = 0o644) {
  const file = path.join(temporaryFolder(), name);
  fs.writeFileSync(file, content, { mode });
  return file;
}

const windowsProgram = Buffer.alloc(0x80);
windowsProgram.write('MZ');
windowsProgram.writeUInt32LE(0x40, 0x3c);
windowsProgram.writeUInt16LE(0x8664, 0x44);
const intelMacProgram = Buffer.from('cffaedfe07000001', 'hex');

describe('on Windows', () => {
  const check = (name, content) => checkExecutable(fileWith(name, content), goPlatform('win32', 'x64'));

  test('a program runs by its name, whatever its mode, and a script does not', async () => {
    await expect(check('p_v1.0.0.EXE', windowsProgram)).resolves.toBeUndefined();
    await expect(check('p_v1.0.0', windowsProgram)).rejects.toThrow('ends in .exe');
    await expect(check('p.exe', '#!/bin/sh\n')).rejects.toThrow('Windows starts only programs');
    await expect(check('p.exe', intelMacProgram)).rejects.toThrow('darwin_amd64, and this is windows_amd64');
  });

  test('the last spelling of a variable replaces the others', () => {
    pretendPlatform('win32');
    const env = providerEnvironment(
      'p.exe',
      { AWS_PROFILE: 'ours', aws_profile: 'chosen', Path: 'C:\\' },
      'x',
    );
    expect(env).toMatchObject({ aws_profile: 'chosen', Path: 'C:\\', PLUGIN_MIN_PORT: '10000' });
    expect(env).not.toHaveProperty('AWS_PROFILE');
  });

  test('a running process ends with its tree, even if taskkill fails, and an id that is free is left alone', () => {
    answerWith(new Error('denied'));
    const child = { pid: 4242, exitCode: null, signalCode: null, kill: vi.fn() };
    killWithDescendants(child, 'win32');
    killWithDescendants({ ...child, exitCode: 0 }, 'win32');
    expect(execFile.mock.calls.map(([file, args]) => [file, ...args].join(' '))).toEqual([
      'C:\\Windows\\System32\\taskkill.exe /pid 4242 /t /f',
    ]);
    expect(child.kill).toHaveBeenCalledOnce();
  });

  test('a downloaded file comes with the command that unblocks it', async () => {
    const file = fileWith("it's.exe", '');
    expect(await quarantineAdvice(file, 'win32')).toBe('');
    fs.writeFileSync(`${file}:Zone.Identifier`, '[ZoneTransfer]\r\nZoneId=3\r\n');
    expect(await quarantineAdvice(file, 'win32')).toMatch(/Unblock-File -LiteralPath '.*it''s\.exe'$/);
  });
});

describe('on macOS', () => {
  test("Intel's programs are tried on Apple's processors", async () => {
    const check = (content) => checkExecutable(fileWith('p', content, 0o755), goPlatform('darwin', 'arm64'));
    await expect(check(intelMacProgram)).resolves.toBeUndefined();
    await expect(check(windowsProgram)).rejects.toThrow('windows_amd64, and this is darwin_arm64');
  });

  test('a provider that is killed at its start is blamed on quarantine only if it is marked', async () => {
    pretendPlatform('darwin');
    const file = fileWith("it's", '#!/bin/sh\nkill -KILL $$\n', 0o755);
    const start = () => new PluginProcess({ path: file, cwd: path.dirname(file), env: {} }).handshake();
    answerWith(null);
    await expect(start()).rejects.toThrow(/SIGKILL[^]*xattr -d com\.apple\.quarantine '.*it'\\''s'$/);
    expect(execFile.mock.calls[0][1]).toEqual(['-p', 'com.apple.quarantine', file]);
    answerWith(new Error('No such xattr'));
    await expect(start()).rejects.toThrow(/SIGKILL(?![^]*xattr)/);
  });
});
