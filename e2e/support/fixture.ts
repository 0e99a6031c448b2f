// The fixture provider as a binary in a mirror. e2e/fixture-provider/README.md describes its types.
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { Remote } from '../fixture-provider/remote.ts';
import { temporaryFolder } from './folders.ts';
import { labEnv, pluginDir } from './lab.ts';

export type FixtureProtocol = 5 | 6;
export const fixtureProtocols: readonly FixtureProtocol[] = [5, 6];

const VERSION = '1.0.0';
const PLATFORM = `${process.platform}_${process.arch === 'x64' ? 'amd64' : process.arch}`;

/** One build serves all the workers of a test run. */
const home = path.join(process.env.PWB_TEST_SCRATCH ?? temporaryFolder(), 'fixture');

/** A mirror that holds the fixture provider under both its addresses. */
export const fixturePluginDir = path.join(home, 'plugins');

/** The fixture and the real providers: for `--plugin-dir`, and for `pluginDirs` of `tofuInit`. */
export const fixturePluginDirs: readonly string[] = [fixturePluginDir, pluginDir];

function fixtureSource(protocol: FixtureProtocol = 6): string {
  return `example.test/pwb/fixture${protocol === 5 ? '5' : ''}`;
}

export function fixtureBinary(protocol: FixtureProtocol = 6): string {
  const source = fixtureSource(protocol);
  const fileName = `terraform-provider-${path.basename(source)}_v${VERSION}`;
  return path.join(fixturePluginDir, source, VERSION, PLATFORM, fileName);
}

/** All of `labEnv()`, with a CLI configuration that offers the fixture beside the real providers. */
export function fixtureEnv(settings: Record<string, string> = {}): Record<string, string> {
  return { ...labEnv(), TF_CLI_CONFIG_FILE: path.join(home, 'mirrors.tfrc'), ...settings };
}

/**
 * The fixture as a compiled program, which the schema cache keeps, unlike a script. It is a new copy of bash, and
 * `env` has it start the fixture.
 */
export function compiledFixture(settings: Record<string, string> = {}): {
  binary: string;
  env: Record<string, string>;
} {
  const binary = path.join(temporaryFolder(), path.basename(fixtureBinary()));
  fs.writeFileSync(binary, fs.readFileSync('/bin/bash'), { mode: 0o755 });
  return { binary, env: fixtureEnv({ BASH_ENV: path.join(home, 'start.sh'), ...settings }) };
}

/** The `terraform` block that declares the fixture under the local name `fixture`. */
export function requireFixture(protocol: FixtureProtocol = 6): string {
  return `terraform {\n  required_providers {\n    fixture = { source = "${fixtureSource(protocol)}" }\n  }\n}\n`;
}

export interface FixtureWorkspace {
  readonly folder: string;
  /** The remote objects and the call log. They lie outside the folder. */
  readonly remote: Remote;
  /** For whatever starts the provider: `fixtureEnv()`, pointed at `remote`. */
  readonly env: Record<string, string>;
  /** Replaces main.tf. */
  readonly write: (configuration: string) => void;
}

/** A new folder with `configuration` as main.tf, and the fixture declared in versions.tf. */
export function fixtureWorkspace(configuration: string, protocol: FixtureProtocol = 6): FixtureWorkspace {
  const folder = temporaryFolder({ 'versions.tf': requireFixture(protocol), 'main.tf': configuration });
  const remote = new Remote(temporaryFolder());
  return {
    folder,
    remote,
    env: fixtureEnv({ FIXTURE_REMOTE: remote.folder }),
    write: (text) => fs.writeFileSync(path.join(folder, 'main.tf'), text),
  };
}

const shellWord = (text: string): string => `'${text.replaceAll("'", `'\\''`)}'`;

async function build(draft: string): Promise<void> {
  const vite = await import('vite');
  await vite.build({
    configFile: false,
    logLevel: 'error',
    publicDir: false,
    ssr: { noExternal: true },
    build: {
      ssr: fileURLToPath(new URL('../fixture-provider/main.ts', import.meta.url)),
      outDir: draft,
      target: 'node20',
      rolldownOptions: { output: { entryFileNames: 'provider.mjs' } },
    },
  });
  const { serverPem } = await import('../fixture-provider/certificate.ts');
  fs.writeFileSync(path.join(draft, 'server.pem'), await serverPem(), { mode: 0o600 });
  const command = [process.execPath, path.join(home, 'provider.mjs')].map(shellWord).join(' ');
  for (const protocol of fixtureProtocols) {
    const launcher = path.join(draft, path.relative(home, fixtureBinary(protocol)));
    fs.mkdirSync(path.dirname(launcher), { recursive: true });
    // Node would read those certificates at every start, and the fixture needs none.
    const script = `#!/bin/sh\nunset NODE_EXTRA_CA_CERTS\nexec ${command} ${protocol}\n`;
    fs.writeFileSync(launcher, script, { mode: 0o755 });
  }
  const start = `unset NODE_EXTRA_CA_CERTS\n[ -z "$TF_PLUGIN_MAGIC_COOKIE" ] || exec ${command} 6\n`;
  fs.writeFileSync(path.join(draft, 'start.sh'), start);
  const mirrors = fixturePluginDirs.map(
    (mirror) => `  filesystem_mirror { path = ${JSON.stringify(mirror)} }\n`,
  );
  const cliConfig = `disable_checkpoint = true\nprovider_installation {\n${mirrors.join('')}}\n`;
  fs.writeFileSync(path.join(draft, 'mirrors.tfrc'), cliConfig);
}

if (!fs.existsSync(home)) {
  const draft = fs.mkdtempSync(`${home}-`);
  await build(draft);
  try {
    fs.renameSync(draft, home);
  } catch (error) {
    // Another worker was quicker.
    if (!fs.existsSync(home)) throw error;
  }
}
