import './workspace.css';
import { Boxes } from 'lucide-react';
import type { ReactNode } from 'react';
import {
  isMainFile,
  type OutlineEntry,
  outlineOf,
  type ParsedFile,
} from '../../../electron/common/forms/outline.ts';
import { withBlock } from '../../../electron/common/forms/rewrite.ts';
import { Button } from '../../components/buttons.tsx';
import { ErrorBoundary } from '../../components/error-boundary.tsx';
import { Placeholder } from '../../components/placeholder.tsx';
import { useDocuments } from '../../stores/documents.ts';
import { showScreen, useNavigation } from '../../stores/navigation.ts';
import { BlockEditor } from './block-editor.tsx';
import { BlockList, PROVIDER_PREFIX } from './block-list.tsx';

/** A provider without a block gets its form all the same; the block is written with the first value. */
function unwrittenSettings(files: readonly ParsedFile[], key: string | undefined): OutlineEntry | undefined {
  if (
    !key?.startsWith(PROVIDER_PREFIX) ||
    files.some((file) => isMainFile(file) && file.diagnostics.length > 0)
  )
    return undefined;
  return outlineOf([withBlock(files, 'provider', [key.slice(PROVIDER_PREFIX.length)])]).find(
    (entry) => entry.key === key,
  );
}

export function WorkspaceScreen(): ReactNode {
  const files = useDocuments((documents) => documents.files);
  const outline = useDocuments((documents) => documents.outline);
  const wanted = useNavigation(({ block }) => block);
  const written = outline.find(({ key }) => key === wanted);
  const unwritten = written ? undefined : unwrittenSettings(files, wanted);
  const entry =
    written ?? unwritten ?? outline.find(({ block }) => ['resource', 'data', 'module'].includes(block.type));
  return (
    <>
      <BlockList selected={entry?.key} />
      {entry ? (
        <ErrorBoundary key={entry.key}>
          <BlockEditor entry={entry} isWritten={entry !== unwritten} />
        </ErrorBoundary>
      ) : (
        <Placeholder
          icon={Boxes}
          title="No resources yet"
          text="Pick a type from a provider's schema, and fill in its form."
        >
          <Button onPress={() => showScreen('schema')}>Browse types</Button>
        </Placeholder>
      )}
    </>
  );
}
