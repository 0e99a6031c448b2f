import { BookOpen, Copy, Play, Plus, Square } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { Input, Label, NumberField } from 'react-aria-components';
import type { TryoutProblem } from '../../../electron/common/contract/tryouts.ts';
import { LARGEST_LIMIT, type TryoutKind } from '../../../electron/common/tryouts/kinds.ts';
import { isSecretName } from '../../../electron/common/launch/profile.ts';
import { type Entry, KIND_WORDS } from '../../../electron/common/schema/entries.ts';
import { aboutEntry, describeSignature } from '../../../electron/common/schema/members.ts';
import type { BlockSchema } from '../../../electron/common/schema/schema.ts';
import { functionForm } from '../../../electron/common/tryouts/function-form.ts';
import { warningDiagnostic } from '../../../electron/common/values/diagnostics.ts';
import { Button, IconButton } from '../../components/buttons.tsx';
import { Description } from '../../components/description.tsx';
import { DiagnosticList } from '../../components/diagnostics.tsx';
import { DraftForm } from '../../components/draft-form.tsx';
import { Loading } from '../../components/placeholder.tsx';
import { call } from '../../stores/bridge.ts';
import { useDocuments } from '../../stores/documents.ts';
import { attempt } from '../../stores/failure.ts';
import { showScreen } from '../../stores/navigation.ts';
import { visit } from '../../stores/schema-browser.ts';
import { useBlockSchema, useEntry } from '../../stores/schemas.ts';
import { shortcutText } from '../../stores/shortcuts.ts';
import { useLoaded } from '../../stores/use-loaded.ts';
import { addToWorkspace, canBeAdded, canStart, canStop, copySource, start } from './actions.tsx';
import { START_SHORTCUT } from './commands.ts';
import { setChoice, setDraft, setUnfinished, type Tried } from './store.ts';

const START_WORDS: Readonly<Record<TryoutKind, string>> = {
  function: 'Call',
  data: 'Read',
  ephemeral: 'Open',
  list: 'List',
  action: 'Validate and plan',
};

/** Once a form has changed, the places that they name may be others. */
function problemsIn({ outcome, isCurrent }: Tried, form: TryoutProblem['form']): TryoutProblem[] {
  const problems = isCurrent ? (outcome?.view.problems ?? []) : [];
  return problems.filter((problem) => problem.form === form && problem.path?.length);
}

/** Providers leave many of them unflagged. */
function withCredentialsFlagged(block: BlockSchema): BlockSchema {
  const attributes = Array.from(block.attributes, ([name, attribute]) => {
    const sensitive = attribute.sensitive || (attribute.type.kind === 'string' && isSecretName(name));
    return [name, { ...attribute, sensitive }] as const;
  });
  return { ...block, attributes: new Map(attributes) };
}

function OwnSettings({ tried }: { tried: Tried }): ReactNode {
  const { provider } = tried.reference;
  const { value: given, failure } = useBlockSchema({ provider, kind: 'provider', type: provider });
  const schema = useMemo(() => given && withCredentialsFlagged(given), [given]);
  if (!schema)
    return failure ? <DiagnosticList diagnostics={failure} /> : <Loading>Reading the schema…</Loading>;
  return (
    <div className="card card-body tryout-settings">
      <DraftForm
        label="Provider settings"
        schema={schema}
        text={tried.settings}
        onChange={(settings) => setChoice(provider, { settings })}
        problems={problemsIn(tried, 'settings')}
        onUnfinished={(settings) => setUnfinished({ settings })}
      />
    </div>
  );
}

function ProviderChoice({ tried }: { tried: Tried }): ReactNode {
  const { provider } = tried.reference;
  const blocks = useDocuments(({ outline }) =>
    outline
      .map(({ address }) => address)
      .filter((address) => address.startsWith('provider.'))
      .join(),
  );
  const { value: known = [provider] } = useLoaded(blocks, () => call('providerConfigurations', provider));
  // One whose block has gone stays chosen, rather than silently becoming another account.
  const names = new Set([...known, tried.name ?? provider]);
  return (
    <>
      <label className="tryout-option">
        <span>Provider configuration</span>
        <select
          className="input"
          value={tried.name ?? ''}
          onChange={({ target }) => setChoice(provider, { name: target.value || undefined })}
        >
          {[...names].map((name) => (
            <option key={name}>{name}</option>
          ))}
          <option value="">Own settings</option>
        </select>
      </label>
      {tried.name === undefined && (
        <p className="muted">These settings serve only try-outs of {provider}, and are not saved.</p>
      )}
      {tried.name === undefined && <OwnSettings tried={tried} />}
    </>
  );
}

function ListOptions({ tried: { reference, limit, includesObjects } }: { tried: Tried }): ReactNode {
  return (
    <>
      <NumberField
        className="tryout-option"
        minValue={1}
        maxValue={LARGEST_LIMIT}
        step={1}
        value={limit}
        onChange={(typed) => Number.isInteger(typed) && setDraft(reference, { limit: typed })}
      >
        <Label>At most</Label>
        <Input className="input tryout-limit" />
      </NumberField>
      <label className="tryout-option">
        <span>Include whole objects</span>
        <input
          type="checkbox"
          checked={includesObjects}
          onChange={({ target }) => setDraft(reference, { includesObjects: target.checked })}
        />
      </label>
    </>
  );
}

function Forms({ tried, entry }: { tried: Tried; entry: Entry }): ReactNode {
  const about = aboutEntry(entry);
  const schema = useMemo(
    () => (entry.kind === 'function' ? functionForm(entry.signature) : entry.block),
    [entry],
  );
  return (
    <>
      {about.deprecated && (
        <DiagnosticList diagnostics={[warningDiagnostic('Deprecated', about.deprecationMessage)]} />
      )}
      <Description text={about.description} kind={about.descriptionKind} />
      {entry.kind === 'function' ? (
        <p className="card card-body tryout-signature mono">
          {describeSignature(entry.name, entry.signature)}
        </p>
      ) : (
        <ProviderChoice tried={tried} />
      )}
      {entry.kind === 'list' && <ListOptions tried={tried} />}
      <DraftForm
        label="Arguments"
        schema={schema}
        text={tried.text}
        onChange={(text) => setDraft(tried.reference, { text })}
        problems={problemsIn(tried, 'arguments')}
        onUnfinished={(isUnfinished) => setUnfinished({ arguments: isUnfinished })}
      />
    </>
  );
}

export function RequestPane({ tried }: { tried: Tried }): ReactNode {
  const { reference } = tried;
  const view = tried.outcome?.view;
  const { value: described, failure } = useEntry(reference);
  const isStoppable = canStop(view);
  const showSchema = (): void => {
    visit({ reference });
    showScreen('schema');
  };
  return (
    <section className="tryout-request" aria-label="Request">
      <div className="pane stack">
        <header className="pane-head">
          <div className="grow">
            <h1 className="address-title">{reference.type}</h1>
            <p className="muted">
              {KIND_WORDS[reference.kind].one} of the {reference.provider} provider
            </p>
          </div>
          <IconButton
            icon={Copy}
            label={reference.kind === 'function' ? 'Copy as an HCL call' : 'Copy as an HCL block'}
            onPress={() => attempt(() => copySource(tried))}
          />
          <Button icon={BookOpen} onPress={showSchema}>
            Schema
          </Button>
        </header>
        <DiagnosticList diagnostics={failure} />
        {described ? (
          <Forms tried={tried} entry={described.entry} />
        ) : (
          !failure && <Loading>Reading the schema…</Loading>
        )}
      </div>
      <footer className="tryout-bar row">
        {/* One button, pending rather than disabled, so that the keyboard keeps its place. */}
        <Button
          variant={isStoppable ? 'plain' : 'primary'}
          icon={isStoppable ? Square : Play}
          isDisabled={!described}
          isPending={!isStoppable && !canStart(tried)}
          onPress={() => attempt(() => (view && isStoppable ? call('stopTryout', view.id) : start(tried)))}
        >
          {!isStoppable
            ? START_WORDS[reference.kind]
            : view?.status === 'stopping'
              ? 'End the provider'
              : 'Stop'}
        </Button>
        <span className="muted grow ellipsis">
          {tried.isUnfinished
            ? 'A field is unfinished.'
            : view?.status === 'open'
              ? 'Close it to open it again.'
              : !isStoppable && shortcutText(START_SHORTCUT)}
        </span>
        {canBeAdded(tried) && (
          <Button
            icon={Plus}
            isDisabled={!described || tried.isUnfinished}
            onPress={() => attempt(() => addToWorkspace(tried))}
          >
            Add to workspace
          </Button>
        )}
      </footer>
    </section>
  );
}
