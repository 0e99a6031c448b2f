import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { createProgram } from '../electron/cli/program.ts';
import { openTerminal } from '../electron/cli/terminal.ts';
import { projectRoot } from './setup/locations.ts';

const inProject = (name) => path.resolve(projectRoot, name);
const proseOf = (page) => fs.readFileSync(inProject(page), 'utf8').replace(/^```[^]*?^```/gm, '');

const manual = fs
  .readdirSync(inProject('docs'))
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name}`);

/** As GitHub makes them from headings. */
const anchorsOf = (page) =>
  [...proseOf(page).matchAll(/^#+ (.+)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N}_ -]/gu, '')
      .replaceAll(' ', '-'),
  );

const linksOf = (page) =>
  [...proseOf(page).matchAll(/\]\(([^)\s]+)\)/g)]
    .map(([, link]) => link)
    .filter((link) => !link.includes('://'));

function resolves(page, link) {
  const [file, anchor] = link.split('#');
  const target = file ? path.join(path.dirname(page), file) : page;
  return fs.existsSync(inProject(target)) && (anchor === undefined || anchorsOf(target).includes(anchor));
}

test('every relative link and anchor resolves', () => {
  const links = ['README.md', ...manual].flatMap((page) => linksOf(page).map((link) => [page, link]));
  expect(links.length).toBeGreaterThan(manual.length);
  expect(links.filter(([page, link]) => !resolves(page, link))).toEqual([]);
});

const commandsUnder = (parent) => parent.commands.flatMap((command) => [command, ...commandsUnder(command)]);
const fullName = (command) =>
  command.parent ? `${fullName(command.parent)} ${command.name()}` : command.name();

test("the page on pwb has each command, and its tables have exactly pwb's options", () => {
  const page = proseOf('docs/command-line.md');
  const commands = commandsUnder(createProgram(openTerminal(), () => {}));
  const usages = page.replaceAll('[list]', 'list');
  expect(
    commands
      .map(fullName)
      .filter((name) => !usages.includes(`| \`${name} `) && !usages.includes(`| \`${name}\``)),
  ).toEqual([]);

  const listed = [...page.matchAll(/\| `(--[a-z-]+)[^`]*` +\|/g)].map(([, flag]) => flag);
  const taken = commands.flatMap((command) => command.options.map(({ long }) => long));
  expect(new Set(listed)).toEqual(new Set(['--help', ...taken]));
});
