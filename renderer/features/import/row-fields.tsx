import { type ReactNode, useMemo } from 'react';
import { Input, Label, TextField } from 'react-aria-components';
import type { RowView } from '../../../electron/common/contract/imports.ts';
import type { Request } from '../../../electron/common/contract/requests.ts';
import { impliedProviderName } from '../../../electron/common/forms/outline.ts';
import type { ObjectKey } from '../../../electron/common/imports/row.ts';
import { Segments } from '../../components/segments.tsx';
import { useDocuments } from '../../stores/documents.ts';
import { useStoredState } from '../../stores/state.ts';
import { CompletionBox } from './completion-box.tsx';
import { localName, useAliases, useImportProviders, useRequiredMembers } from './use-providers.ts';

/** A row as it is typed. */
export interface RowTexts {
  readonly type: string;
  readonly name: string;
  readonly address: string;
  readonly provider: string;
  readonly by: ObjectKey['kind'];
  readonly id: string;
  readonly identity: string;
}

export const NO_TEXTS: RowTexts = {
  type: '',
  name: '',
  address: '',
  provider: '',
  by: 'id',
  id: '',
  identity: '',
};

export function textsOf({ type, name = '', address = '', provider = '', by, shownId }: RowView): RowTexts {
  return { ...NO_TEXTS, type, name, address, provider, by, [by]: shownId };
}

/** Undefined while it names no object. */
export function rowOf(texts: RowTexts): Request<'addImportRow'> | undefined {
  const [type, name, address, provider, key] = [
    texts.type,
    texts.name,
    texts.address,
    texts.provider,
    texts[texts.by],
  ].map((text) => text.trim() || undefined);
  if (type === undefined || key === undefined) return undefined;
  const object: ObjectKey = texts.by === 'id' ? { kind: 'id', id: key } : { kind: 'identity', json: key };
  return { type, ...(address ? { address } : name && { name }), ...(provider && { provider }), object };
}

/** The root module's blocks of a type for which the state has no object. */
function useEmptyBlocks(type: string): readonly string[] {
  const outline = useDocuments((documents) => documents.outline);
  const objects = useStoredState(({ view }) => view?.objects);
  return useMemo(() => {
    const filled = new Set(objects?.map(({ block }) => block));
    return outline
      .filter(({ block }) => block.type === 'resource' && block.labels[0]?.value === type)
      .map(({ address }) => address)
      .filter((address) => !filled.has(address));
  }, [outline, objects, type]);
}

interface Props {
  readonly texts: RowTexts;
  readonly onChange: (changed: Partial<RowTexts>) => void;
  /** The name that it gets if it is given none. */
  readonly madeName?: string;
  readonly autoFocus?: boolean;
}

const KEYS = [
  ['id', 'By id'],
  ['identity', 'By identity'],
] as const;

export function RowFields({ texts, onChange: change, madeName, autoFocus }: Props): ReactNode {
  const { type, name, address, provider, by } = texts;
  const providers = useImportProviders().value;
  const types = useMemo(() => [...new Set(providers?.flatMap(({ resources }) => resources))], [providers]);
  const blocks = useEmptyBlocks(type);
  const aliases = useAliases().filter((alias) => localName(alias) === impliedProviderName(type));
  const identity = useRequiredMembers(type);
  const example = JSON.stringify(Object.fromEntries((identity ?? []).map((member) => [member, '…'])));
  return (
    <>
      <CompletionBox
        autoFocus={autoFocus}
        label="Type"
        placeholder="A resource type"
        choices={types}
        value={type}
        onChange={(text) => change({ type: text })}
      />
      {(identity !== undefined || by === 'identity') && (
        <Segments
          label="How it is found"
          choices={KEYS}
          value={by}
          onChange={(kind) => change({ by: kind })}
        />
      )}
      <TextField className="labelled" value={texts[by]} onChange={(text) => change({ [by]: text })}>
        <Label>{by === 'id' ? 'Id' : 'Identity'}</Label>
        <Input className="input mono" placeholder={by === 'id' ? 'As the provider imports it' : example} />
      </TextField>
      <TextField
        className="labelled"
        value={address ? '' : name}
        onChange={(text) => change({ name: text })}
        isDisabled={address !== ''}
      >
        <Label>Name</Label>
        <Input
          className="input mono"
          placeholder={address ? 'That of the block' : (madeName ?? 'Automatic')}
        />
      </TextField>
      <CompletionBox
        label="Existing block"
        placeholder={blocks.find((block) => block === `${type}.${name}`) ?? 'None'}
        choices={blocks}
        value={address}
        onChange={(text) => change({ address: text })}
      />
      {(aliases.length > 0 || provider !== '') && (
        <CompletionBox
          label="Provider configuration"
          placeholder={impliedProviderName(type)}
          choices={aliases}
          value={provider}
          onChange={(text) => change({ provider: text })}
        />
      )}
    </>
  );
}
