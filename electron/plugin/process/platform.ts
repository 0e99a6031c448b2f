/** In Go's names, as providers are published. */
export interface Platform {
  readonly system: string;
  readonly processor?: string;
}

const GO_NAMES: Record<string, string> = { win32: 'windows', sunos: 'solaris', x64: 'amd64', ia32: '386' };

export const goPlatform = (system: string = process.platform, arch: string = process.arch): Platform => ({
  system: GO_NAMES[system] ?? system,
  processor: GO_NAMES[arch] ?? arch,
});

/** Such as `linux_amd64`. */
export const platformName = ({ system, processor }: Platform): string =>
  processor ? `${system}_${processor}` : system;
