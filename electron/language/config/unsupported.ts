import type { SourceRange } from '../../common/values/diagnostics.ts';
import type { Report } from './report.ts';

const PROVISIONERS = [
  'Provisioners are not supported',
  'Provider Workbench runs no provisioners and opens no connections for them. Do the work with a resource, such as local_file or a start-up script, or apply this folder with OpenTofu or Terraform.',
] as const;

const ACTIONS = [
  'Actions are not supported',
  'Remove the action and its action_trigger, or apply this folder with Terraform.',
] as const;

const USE_LOCAL_STATE =
  'Provider Workbench works on local state only. Use OpenTofu or Terraform for this folder, or remove the block and move the state here with "tofu init -migrate-state".';

/** What the CLIs do and we don't, with what to do instead. */
const UNSUPPORTED = {
  provisioner: PROVISIONERS,
  connection: PROVISIONERS,
  action: ACTIONS,
  action_trigger: ACTIONS,
  list: ['List blocks are not supported', 'Move the block to a .tfquery.hcl file, for "terraform query".'],
  backend: ['Remote backends are not supported', USE_LOCAL_STATE],
  cloud: ['The cloud block is not supported', USE_LOCAL_STATE],
  state_store: ['State stores are not supported', USE_LOCAL_STATE],
  encryption: [
    'State encryption is not supported',
    'Provider Workbench would write the state unencrypted. Use OpenTofu for this folder, or migrate the state to its "unencrypted" method and then remove the encryption settings.',
  ],
  experiments: ['Language experiments are not supported', 'Remove the experiments argument.'],
  providerForEach: [
    'Provider for_each is not supported',
    'Write one provider block with its own alias for each instance, or use OpenTofu for this folder.',
  ],
} as const;

export type Unsupported = keyof typeof UNSUPPORTED;

export function refuse(report: Report, feature: Unsupported, range?: SourceRange, context = ''): undefined {
  const [summary, advice] = UNSUPPORTED[feature];
  report.error(summary, `${context} ${advice}`.trim(), range);
}
