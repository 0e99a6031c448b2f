import {
  type Example,
  exampleOf,
  blocksAround,
  pasted,
  type PasteTarget,
} from '../../../electron/common/editing/paste.ts';
import { addressOf, type ParsedFile, parsedFile } from '../../../electron/common/forms/outline.ts';
import type { Span } from '../../../electron/common/syntax/text-edit.ts';
import { DiagnosticError, fail } from '../../../electron/common/values/diagnostics.ts';
import { askFirst } from '../../components/confirmation.tsx';
import { takesText, useDocuments, writeFiles } from '../../stores/documents.ts';
import { attempt } from '../../stores/failure.ts';
import { showBlock } from '../../stores/navigation.ts';
import { showNotice } from '../../stores/notices.ts';
import { entryAt, mainFileName, useSource } from '../../stores/source.ts';
import { loadedSchemaOf } from './source-schemas.ts';

function paste(example: Example, target: PasteTarget): void {
  const schema = target.block && loadedSchemaOf(target.block);
  const { file, address, skipped } =
    pasted(example, { ...target, schema }, useDocuments.getState().files) ??
    fail('These are the arguments of a block', 'Open the block that they belong to first.');
  writeFiles([file]);
  if (address !== undefined) showBlock(address);
  const formerAddress = target.replaces && target.block ? addressOf(target.block) : address;
  // As when a name is typed over, the form then offers to move the object.
  if (formerAddress !== address)
    useSource.setState(({ open }) => ({ open: open && { ...open, formerAddress } }));
  if (skipped.length > 0) showNotice(`Left out what the workspace already has: ${skipped.join(', ')}`);
}

function openTarget(): PasteTarget {
  const { open } = useSource.getState();
  if (open && open.status !== 'waiting') return { file: open.file, block: open.entry.block };
  const documents = useDocuments.getState();
  const name = mainFileName(documents);
  return { file: documents.files.find((file) => file.name === name) ?? parsedFile(name, '') };
}

/** For a paste that no text box takes. */
export function pasteOntoForm(event: ClipboardEvent): void {
  if (
    event.defaultPrevented ||
    takesText(document.activeElement) ||
    document.querySelector('[role=dialog], [role=alertdialog]')
  )
    return;
  const example = exampleOf(event.clipboardData?.getData('text/plain') ?? '');
  if (example) void attempt(() => paste(example, openTarget()));
}

/** False if the text is to go in as it is: where it is no example, or lands in a value, a comment or between blocks. */
export function pasteInEditor(file: ParsedFile, text: string, { start, end }: Span): boolean {
  const example = exampleOf(text);
  if (!example || file.diagnostics.length > 0) return false;
  const { open, wholeFile } = useSource.getState();
  const block = wholeFile === undefined && open ? open.entry.block : entryAt(file.name, start)?.block;
  if (!block || !file.body.blocks.includes(block)) return false;
  const { range } = block;
  const replaces = start <= range.start.offset && end >= range.end.offset;
  if (start < end && !replaces) return false;
  const selected = file.body.blocks.filter(
    (other) => other.range.start.offset < end && other.range.end.offset > start,
  );
  const isInValue = (blocksAround(block, start).at(-1) ?? block).body.attributes.some(
    (attribute) => attribute.range.start.offset < start && start < attribute.range.end.offset,
  );
  const isInComment = /#|\/\//.test(
    file.text.slice(file.text.lastIndexOf('\n', start - 1) + 1, start).replace(/"[^"]*"/g, ''),
  );
  if (replaces ? selected.length > 1 : isInValue || isInComment) return false;
  void attempt(() => paste(example, { file, block, replaces, offset: replaces ? undefined : start }));
  return true;
}

export function askForExample(): void {
  let text = '';
  askFirst({
    title: 'Paste an example',
    body: (
      <>
        <p>
          Paste configuration, such as an example from a provider's documentation. Arguments, or a block of
          the same type, fill the open form. Other blocks are added.
        </p>
        <textarea
          className="input mono example-box"
          aria-label="Example"
          spellCheck={false}
          // The dialog gives the keyboard to its first button as it opens.
          ref={(box) => void requestAnimationFrame(() => box?.focus())}
          onChange={({ target }) => (text = target.value)}
        />
      </>
    ),
    action: 'Use example',
    run: () => {
      const example = exampleOf(text);
      if (example) return paste(example, openTarget());
      const { diagnostics } = parsedFile('example', `${text}\n`);
      if (diagnostics.length > 0) throw new DiagnosticError(diagnostics);
      fail('There is no argument or block in it');
    },
  });
}
