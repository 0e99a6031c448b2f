#!/usr/bin/env node
// electron-builder runs this in place of fpm, which it would download. It takes fpm's arguments, and calls dpkg-deb.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';

const one = /** @type {const} */ ({ type: 'string', default: '' });
const many = /** @type {const} */ ({ type: 'string', multiple: true });
const { values: given, positionals: mappings } = parseArgs({
  allowPositionals: true,
  options: {
    package: one,
    name: one,
    version: one,
    architecture: one,
    maintainer: one,
    category: one,
    url: one,
    description: one,
    depends: { ...many, short: 'd' },
    'deb-recommends': many,
    'deb-priority': one,
    'deb-compression': one,
    'after-install': one,
    'after-remove': one,
    // These say nothing that a deb records.
    'input-type': { ...one, short: 's' },
    'output-type': { ...one, short: 't' },
    force: { type: 'boolean' },
    license: one,
    vendor: one,
    log: one,
  },
});

/**
 * Whatever the builder's umask, everyone may read and only root may write.
 * @type {(root: string) => number} The size in KiB.
 */
const settleModes = (root) => {
  let size = 0;
  for (const name of ['', ...fs.readdirSync(root, { recursive: true, encoding: 'utf8' })]) {
    const file = path.join(root, name);
    const stats = fs.statSync(file);
    fs.chmodSync(file, stats.mode & 0o100 ? 0o755 : 0o644);
    size += stats.isFile() ? Math.ceil(stats.size / 1024) : 1;
  }
  return size;
};

/** @type {(size: number) => string} */
const controlFile = (size) =>
  Object.entries({
    Package: given.name,
    Version: given.version,
    Architecture: given.architecture,
    Maintainer: given.maintainer,
    'Installed-Size': size,
    Depends: given.depends?.join(', '),
    Recommends: given['deb-recommends']?.join(', '),
    Section: given.category,
    Priority: given['deb-priority'],
    Homepage: given.url,
    Description: given.description,
  })
    .flatMap(([field, value]) => (value ? [`${field}: ${value}\n`] : []))
    .join('');

const root = fs.mkdtempSync(path.join(os.tmpdir(), 'deb-'));
try {
  for (const mapping of mappings) {
    const split = mapping.lastIndexOf('=/');
    fs.cpSync(mapping.slice(0, split), path.join(root, mapping.slice(split + 1)), { recursive: true });
  }
  const control = path.join(root, 'DEBIAN');
  fs.mkdirSync(control);
  fs.writeFileSync(path.join(control, 'postinst'), fs.readFileSync(given['after-install']), { mode: 0o755 });
  fs.writeFileSync(path.join(control, 'postrm'), fs.readFileSync(given['after-remove']), { mode: 0o755 });
  fs.writeFileSync(path.join(control, 'control'), controlFile(settleModes(root)));
  const compression = `-Z${given['deb-compression'].replace(/^gz$/, 'gzip')}`;
  execFileSync('dpkg-deb', ['--root-owner-group', compression, '--build', root, given.package]);
} finally {
  fs.rmSync(root, { recursive: true });
}
