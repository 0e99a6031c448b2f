import type { Operation, OperationKind } from '../../../electron/common/calls/call.ts';

const OPERATIONS: Readonly<Record<OperationKind, string>> = {
  validation: 'Validation',
  preview: 'Preview',
  plan: 'Plan',
  apply: 'Apply',
  import: 'Import',
  drift: 'Drift check',
  upgrade: 'Upgrade rehearsal',
  tryout: 'Try-out',
  resend: 'By hand',
  'recorded-run': 'Recorded run',
  recording: 'Recording',
  replay: 'Replay',
  other: 'Other calls',
};

export const operationTitle = ({ kind, label }: Operation): string =>
  label ? `${OPERATIONS[kind]}: ${label}` : OPERATIONS[kind];

export function durationText(ms: number): string {
  if (ms < 9.95) return `${ms.toFixed(1)} ms`;
  if (ms < 999.5) return `${Math.round(ms)} ms`;
  if (ms < 59_950) return `${(ms / 1000).toFixed(ms < 9995 ? 2 : 1)} s`;
  const seconds = Math.round(ms / 1000);
  return `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

export function sizeText(bytes: number): string {
  if (bytes < 1000) return `${bytes} B`;
  return bytes < 999_950 ? `${(bytes / 1000).toFixed(1)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

const CLOCK = new Intl.DateTimeFormat('en-GB', {
  hour: '2-digit',
  minute: '2-digit',
  second: '2-digit',
  fractionalSecondDigits: 3,
});

export const clockText = (time: number): string => (Number.isFinite(time) ? CLOCK.format(time) : '');

/** `provider.aws.west` for `provider["registry.terraform.io/hashicorp/aws"].west`. */
export const shortAddress = (address: string): string =>
  address.replace(/\bprovider\["[^"]*\/([^"/]+)"\]/, 'provider.$1');

/** `random` for `hashicorp/random`. */
export const shortProvider = (provider: string): string => provider.slice(provider.lastIndexOf('/') + 1);
