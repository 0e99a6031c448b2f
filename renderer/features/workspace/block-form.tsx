import type { ReactNode } from 'react';
import { nearestFieldPath } from '../../../electron/common/forms/field-paths.ts';
import type { OutlineEntry } from '../../../electron/common/forms/outline.ts';
import { rewritten } from '../../../electron/common/forms/rewrite.ts';
import { type Slot, sourceIn } from '../../../electron/common/forms/slots.ts';
import { blockSchema } from '../../../electron/common/schema/build.ts';
import type { BlockSchema } from '../../../electron/common/schema/schema.ts';
import { traversalOf } from '../../../electron/common/syntax/literal.ts';
import type { Diagnostic } from '../../../electron/common/values/diagnostics.ts';
import type { Path } from '../../../electron/common/values/path.ts';
import { BodyForm } from '../../components/form/body-form.tsx';
import type { FormWorkspace } from '../../components/form/form-context.ts';
import type { Option } from '../../components/form/tools.tsx';
import {
  completeReference,
  revealAllowedValues,
  useExpressionValue,
  useObservations,
} from '../../stores/assistance.ts';
import { useDocuments, writeFile } from '../../stores/documents.ts';
import { draftKeeper, useDrafts } from '../../stores/drafts.ts';
import { focusField, showBlock, useNavigation } from '../../stores/navigation.ts';
import { storeSecret } from '../../stores/variables.ts';
import { typeOf } from './use-form-schema.ts';

/** JSON reads better without the quotes and escapes of the string that holds it. */
const readable = (text: string): string =>
  /^"[[{]/.test(text) ? text.replace(/^"|"$/g, '').replace(/\\(["\\])/g, '$1') : text;

function CurrentValue({ block, source }: { block: string; source: string }): ReactNode {
  const value = useExpressionValue(block, source);
  // Validation reports what cannot be evaluated, and a literal needs no repeating.
  if (!value || value.kind === 'error' || (value.kind === 'known' && value.text === source)) return undefined;
  return (
    <span className={`current-value ${value.kind}`}>
      {value.kind === 'known'
        ? readable(value.text)
        : value.kind === 'unknown'
          ? 'not known yet'
          : 'sensitive'}
    </span>
  );
}

/** For a value that is a reference: a jump to the block that it refers to. */
function jumpFrom(slot: Slot): Option {
  if (!slot.expression || !traversalOf(slot.expression)) return undefined;
  const source = sourceIn(slot);
  const isReferredTo = ({ address }: OutlineEntry): boolean =>
    source.startsWith(address) && /^$|[.[]/.test(source.charAt(address.length));
  const target = useDocuments.getState().outline.find(isReferredTo);
  return target && { label: `Go to ${target.address}`, run: () => showBlock(target.key) };
}

/** Without a schema, a form has a field for whatever is written. */
export const NO_SCHEMA = blockSchema({});

interface Props {
  readonly entry: OutlineEntry;
  readonly schema: BlockSchema;
  /** What another form of the same block shows. */
  readonly elsewhere: ReadonlySet<string>;
  /** The schema is a provider's, whose blocks can be generated and whose ways can be observed. */
  readonly allowsDynamic?: boolean;
  readonly problems: readonly Diagnostic[];
}

export function BlockForm({ entry, schema, elsewhere, allowsDynamic = false, problems }: Props): ReactNode {
  const { key, file, block } = entry;
  const type = allowsDynamic ? typeOf(block) : undefined;
  const isElsewhere = ([first]: Path): boolean => first?.kind === 'attribute' && elsewhere.has(first.name);
  const placed = problems.map((problem) => {
    const path = nearestFieldPath(block, schema, problem);
    return { ...problem, path: isElsewhere(path) ? [] : path };
  });

  // A jump from a problem asks for the provider's path, which may not be the field's.
  const asked = useNavigation(({ focus }) => (focus && !isElsewhere(focus) ? focus : undefined));
  const focus = asked && (placed[problems.findIndex(({ path }) => path === asked)]?.path ?? asked);
  const drafts = useDrafts((state) => state.drafts).filter((draft) => draft.block === key);

  const workspace: FormWorkspace = {
    fileName: file.name,
    isVariable: block.type === 'variable',
    allowsDynamic: type !== undefined,
    observations: useObservations(type),
    probe: (names) => type && revealAllowedValues(type, names),
    complete: (place) => completeReference({ ...place, block: key }),
    drawValue: (source) => <CurrentValue block={key} source={source} />,
    jumpFrom,
    storeSecret,
  };
  return (
    <BodyForm
      {...{ block, schema }}
      text={file.text}
      isDisabled={file.diagnostics.length > 0}
      form={{
        elsewhere,
        lacksSchema: schema === NO_SCHEMA,
        problems: placed,
        drafts,
        keeper: draftKeeper(useDrafts, key),
        focus,
        focusField,
        write: (edits) => writeFile(rewritten(file, edits)),
        workspace,
      }}
      onFocused={() => useNavigation.getState().focus === asked && focusField(undefined)}
    />
  );
}
