import fs from 'node:fs';
import path from 'node:path';
import { temporaryFolder } from '../support/folders.ts';
import { pwb } from '../support/pwb.ts';
import { tofuInit, tofuOutput } from '../support/tofu.ts';

export interface Judged {
  /** The exit status of `pwb import`, and all that it printed. */
  status: number | null;
  output: string;
  /** All the configuration afterwards, with single spaces. */
  text: string;
  /** How many objects OpenTofu then finds in state. */
  imported: number;
  /** What it plans, such as `update aws_vpc`. */
  changes: string[];
}

interface PlanEvent {
  type: string;
  change?: { action: string; resource: { resource_type: string } };
}

export function declare(type: string, settings = ''): string {
  const required = `required_providers {\n    ${type} = { source = "registry.terraform.io/hashicorp/${type}" }\n  }`;
  return `terraform {\n  ${required}\n}\nprovider "${type}" {\n${settings}\n}\n`;
}

/** Imports the rows of a CSV text into the folder, and lets OpenTofu judge the result. */
export async function importAndPlan(
  folder: string,
  rows: string,
  env: Record<string, string>,
  pluginDirs: readonly string[] = [],
): Promise<Judged> {
  const from = path.join(temporaryFolder({ 'rows.csv': rows }), 'rows.csv');
  const mirrors = pluginDirs.flatMap((mirror) => ['--plugin-dir', mirror]);
  const { status, stdout, stderr } = await pwb(
    folder,
    ['import', '.', '--from', from, '--auto-approve', ...mirrors],
    { env },
  );
  await tofuInit(folder, { env });
  const events = (await tofuOutput(folder, ['plan', '-input=false', '-json'], { env }))
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line) as PlanEvent);
  const files = fs.readdirSync(folder).filter((name) => name.endsWith('.tf'));
  return {
    status,
    output: stdout + stderr,
    text: files
      .map((name) => fs.readFileSync(path.join(folder, name), 'utf8').replaceAll(/ +/g, ' '))
      .join('\n'),
    imported: events.filter(({ type }) => type === 'refresh_complete').length,
    changes: events
      .flatMap(({ type, change }) =>
        type === 'planned_change' ? `${change?.action} ${change?.resource.resource_type}` : [],
      )
      .sort(),
  };
}

/** The lines inside the first block of a type, without indentation or blank ones. */
export function linesOf({ text }: Judged, type: string): string[] {
  const body = new RegExp(`^resource "${type}" .*\\{\\n([^]*?)^\\}`, 'm').exec(text)?.[1] ?? '';
  return body
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
}
