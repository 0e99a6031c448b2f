// The programs and providers that the example and the tests run, all from conda-forge.
import fs from 'node:fs';
import path from 'node:path';
import { createEnvironment } from './conda.ts';
import { type Toolset, toolsetFolder } from './toolset.ts';

export const providerVersions = {
  archive: '2.8.0',
  aws: '6.46.0',
  cloudinit: '2.4.0',
  docker: '4.2.0',
  external: '2.4.0',
  google: '7.33.0',
  helm: '3.1.2',
  http: '3.6.0',
  kubernetes: '3.1.0',
  local: '2.9.0',
  null: '3.3.0',
  postgresql: '1.26.0',
  random: '3.9.0',
  restapi: '3.0.0',
  time: '0.14.0',
  tls: '4.3.0',
  vault: '5.9.0',
};

/** aws, random and tls write state for today's versions to upgrade; null speaks protocol 4. */
const oldProviderVersions = { aws: '5.100.0', null: '1.0.0', random: '3.1.0', tls: '3.1.0' };

function providerPackages(versions: Record<string, string>): string[] {
  return Object.entries(versions).map(([type, version]) => `terraform-provider-${type}=${version}`);
}

function environment(name: string, title: string, packages: string[], parent?: string): Toolset {
  return {
    title,
    folder: toolsetFolder(name, packages, parent),
    fill: (folder) => createEnvironment(folder, packages),
  };
}

const { local, random, tls } = providerVersions;

export const exampleProviders = environment(
  'example',
  "the example's providers",
  providerPackages({ local, random, tls }),
);

const referenceEnvironment = environment('reference', 'OpenTofu, Terraform, jq and the providers', [
  'opentofu=1.11.5',
  'terraform=1.15.5',
  'jq',
  ...providerPackages(providerVersions),
]);

/** Makes both CLIs take providers from the mirror alone, and never call home. */
export const cliConfigFile = path.join(referenceEnvironment.folder, 'mirror.tfrc');

export const referenceTools: Toolset = {
  ...referenceEnvironment,
  async fill(folder) {
    await referenceEnvironment.fill(folder);
    const mirror = `filesystem_mirror { path = ${JSON.stringify(mirrorOf(referenceEnvironment))} }`;
    fs.writeFileSync(cliConfigFile, `disable_checkpoint = true\nprovider_installation {\n  ${mirror}\n}\n`);
  },
};

export const oldProviders = environment('old', 'old providers', providerPackages(oldProviderVersions));

export const motoServer = environment('moto', 'moto', ['python=3.12', 'moto=5.1.22', 'flask', 'flask-cors']);

export const vaultServer = environment('vault', 'Vault', ['vault']);

// Under root it runs as another user, who cannot reach into root's home.
const postgresParent = process.getuid?.() === 0 ? '/var/cache/provider-workbench-tools' : undefined;
export const postgresServer = environment('postgresql', 'PostgreSQL', ['postgresql'], postgresParent);

/** The toolset's providers, laid out as HOST/NAMESPACE/TYPE/VERSION/PLATFORM. */
export function mirrorOf(toolset: Toolset): string {
  return path.join(toolset.folder, 'plugins');
}

export function programsOf(toolset: Toolset): string {
  return path.join(toolset.folder, 'bin');
}
