import { type ComponentProps, type ReactNode, useState } from 'react';
import { countOf } from '../../../electron/common/changes/describe.ts';
import {
  deleted,
  type Dependent,
  dependentsOf,
  duplicated,
} from '../../../electron/common/editing/blocks.ts';
import { destinationOf, movesIn } from '../../../electron/common/editing/moves.ts';
import {
  canMove,
  lastName,
  namesDeclaredBy,
  renamed,
  renamingEdits,
  withLastName,
} from '../../../electron/common/editing/rename.ts';
import type { OutlineEntry, ParsedFile } from '../../../electron/common/forms/outline.ts';
import { rewritten } from '../../../electron/common/forms/rewrite.ts';
import { jsonMention } from '../../../electron/common/editing/references.ts';
import { fail } from '../../../electron/common/values/diagnostics.ts';
import { askFirst } from '../../components/confirmation.tsx';
import { useDocuments, writeFiles } from '../../stores/documents.ts';
import { useDrafts } from '../../stores/drafts.ts';
import { showBlock } from '../../stores/navigation.ts';
import { showNotice } from '../../stores/notices.ts';
import { useStoredState } from '../../stores/state.ts';
import { noteRename, storedBlocks } from '../../stores/undo.ts';
import { reloadVariables, useVariables } from '../../stores/variables.ts';

/** Whether state has objects of the block, perhaps still under an earlier name. State that is unread may. */
function hasObjects({ address, block }: OutlineEntry): boolean {
  if (!canMove(block)) return false;
  const moves = movesIn(useDocuments.getState().outline);
  return (
    !useStoredState.getState().view || storedBlocks().some((each) => destinationOf(each, moves) === address)
  );
}

function Dependents({
  addresses,
  children,
}: {
  addresses: readonly string[];
  children: (count: string) => string;
}): ReactNode {
  const { outline, jsonFiles } = useDocuments();
  const describe = ({ entry, arguments: names }: Dependent): [string, string] => [
    entry.key,
    names.join(', '),
  ];
  const rows = [
    ...dependentsOf(outline, addresses).map(describe),
    ...jsonFiles.flatMap(({ name, text }): [string, string][] => {
      const line = addresses
        .map((address) => jsonMention(address, text))
        .find((found) => found !== undefined);
      return line === undefined ? [] : [[name, `line ${line}`]];
    }),
  ];
  if (rows.length === 0) return <p>Nothing refers to it.</p>;
  return (
    <>
      <p>{children(countOf(rows.length, 'block'))}</p>
      <ul className="card dependents" aria-label="What refers to it" tabIndex={0}>
        {rows.map(([name, place]) => (
          <li key={name}>
            <code>{name}</code>
            <span className="muted">{place}</span>
          </li>
        ))}
      </ul>
    </>
  );
}

function Choice({
  label,
  note,
  ...input
}: { label: string; note: string } & ComponentProps<'input'>): ReactNode {
  return (
    <label className="dialog-choice">
      <input {...input} />
      <span>
        {label}
        <small>{note}</small>
      </span>
    </label>
  );
}

function rename(files: readonly ParsedFile[], from: string, name: string, writesMove: boolean): void {
  const { jsonFiles } = useDocuments.getState();
  const objects = useStoredState.getState().view?.objects.map(({ id }) => id);
  const changed = renamed({ files, jsonFiles }, from, name, { stored: storedBlocks(), objects, writesMove });
  if (changed.length === 0) return;
  const to = withLastName(from, name);
  const drafts = useDrafts.getState().drafts.filter(({ block }) => block === from);
  noteRename({ from, to });
  writeFiles(changed);
  useDrafts.setState((state) => ({
    drafts: [...state.drafts, ...drafts.map((draft) => ({ ...draft, block: to }))],
  }));
  if (!from.startsWith('local.')) showBlock(to);
  showNotice(`Renamed ${from} to ${to}`);
}

/** The label has been typed over; the references and the state are yet to follow. */
export function finishRename({ file, block, address }: OutlineEntry, former: string): void {
  const asItWas = rewritten(file, renamingEdits(file.text, block, { from: address, to: former }));
  const files = useDocuments.getState().files.map((other) => (other === file ? asItWas : other));
  rename(files, former, lastName(address), true);
}

interface Renaming {
  from: string;
  writesMove: boolean;
}

function VariableNote({ name }: { name: string }): ReactNode {
  const origin = useVariables(({ variables }) => variables.find((each) => each.name === name)?.origin);
  if (origin === undefined || /\bdefault\b/.test(origin)) return undefined;
  return (
    <p className="tone-update">
      Its value comes from {origin}. Give it under the new name too, or it no longer counts.
    </p>
  );
}

function RenameQuestion({
  entry,
  onChange,
}: {
  entry: OutlineEntry;
  onChange: (change: Partial<Renaming>) => void;
}): ReactNode {
  const names = namesDeclaredBy(entry.block);
  const [from, setFrom] = useState(names[0] ?? '');
  const { type } = entry.block;
  return (
    <>
      {names.length > 1 && (
        <select
          className="input mono"
          aria-label="Local value"
          value={from}
          onChange={({ target }) => {
            setFrom(target.value);
            onChange({ from: target.value });
          }}
        >
          {names.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      )}
      {type === 'output' ? (
        <p>Whatever reads this output from outside the folder needs the new name too.</p>
      ) : (
        <Dependents addresses={[from]}>{(count) => `References to it are updated in ${count}:`}</Dependents>
      )}
      {type === 'variable' && <VariableNote name={lastName(from)} />}
      {canMove(entry.block) &&
        (hasObjects(entry) ? (
          <p>A moved block is written, so the next plan keeps what exists.</p>
        ) : (
          <Choice
            type="checkbox"
            label="Write a moved block"
            note="This state has no such object, but another state of this configuration may."
            defaultChecked
            onChange={({ target }) => onChange({ writesMove: target.checked })}
          />
        ))}
    </>
  );
}

export function askToRename(entry: OutlineEntry): void {
  const names = namesDeclaredBy(entry.block);
  const chosen: Renaming = { from: names[0] ?? '', writesMove: true };
  if (entry.block.type === 'variable') void reloadVariables();
  askFirst({
    title: names.length > 1 ? 'Rename a local value' : `Rename ${chosen.from}`,
    body: <RenameQuestion entry={entry} onChange={(change) => Object.assign(chosen, change)} />,
    input: { label: 'New name', initial: names.length > 1 ? '' : lastName(chosen.from) },
    action: 'Rename',
    run: (name) => rename(useDocuments.getState().files, chosen.from, name, chosen.writesMove),
  });
}

export function duplicateBlock(entry: OutlineEntry): void {
  const { outline } = useDocuments.getState();
  const taken = new Set([
    ...outline.map(({ address }) => address),
    ...movesIn(outline).map(({ from }) => from),
    ...storedBlocks(),
  ]);
  const { file, name } = duplicated(entry, (each) => taken.has(withLastName(entry.address, each)));
  writeFiles([file]);
  showBlock(withLastName(entry.address, name));
}

export function askToDelete(entry: OutlineEntry): void {
  const { key, file, block } = entry;
  const names = namesDeclaredBy(block);
  let keepsObjects = false;
  askFirst({
    title: `Delete ${key}?`,
    body: (
      <>
        <p>Its block is removed from {file.name}.</p>
        {names.length > 0 && block.type !== 'output' && (
          <Dependents addresses={names}>
            {(count) => `It is used in ${count}, which you will have to change:`}
          </Dependents>
        )}
        {hasObjects(entry) && (
          <div className="stack" role="radiogroup" aria-label="What it created">
            <Choice
              type="radio"
              name="objects"
              label="Destroy what it created"
              note="The next plan will destroy it, once you apply that plan."
              defaultChecked
              onChange={() => (keepsObjects = false)}
            />
            <Choice
              type="radio"
              name="objects"
              label="Keep what it created"
              note="A removed block takes its place: the object stays, and leaves the state."
              onChange={() => (keepsObjects = true)}
            />
          </div>
        )}
      </>
    ),
    action: 'Delete',
    danger: true,
    run: () => {
      // The file may have changed while the question was open.
      const current = useDocuments.getState().outline.find((each) => each.key === key);
      writeFiles([deleted(current ?? fail(`${key} is no longer there`), keepsObjects)]);
    },
  });
}
