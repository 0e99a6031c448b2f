import { type ReactNode, useState } from 'react';
import { Dialog, Heading, ListBox, ListBoxItem, Modal, ModalOverlay } from 'react-aria-components';
import { factsOf, type Method, methodTitle } from '../../../../electron/common/calls/methods.ts';
import type { BlockSchema } from '../../../../electron/common/schema/schema.ts';
import { type Diagnostic, diagnosticsOf } from '../../../../electron/common/values/diagnostics.ts';
import { Button } from '../../../components/buttons.tsx';
import { DiagnosticList } from '../../../components/diagnostics.tsx';
import { DraftForm } from '../../../components/draft-form.tsx';
import { matches, SearchBox } from '../../../components/search-box.tsx';
import { call } from '../../../stores/bridge.ts';
import { showScreen } from '../../../stores/navigation.ts';
import { useLoaded } from '../../../stores/use-loaded.ts';
import { hasSchema, useWorkspace } from '../../../stores/workspace.ts';
import { Choice } from '../choice.tsx';
import { compose, useComposing } from './store.tsx';

const MOST_TYPES = 100;

interface FrameProps {
  readonly title: string;
  readonly action: string;
  /** Without it, the action is disabled. */
  readonly run?: () => Promise<void>;
  readonly onClose: () => void;
  readonly children: ReactNode | ((submit: () => unknown) => ReactNode);
}

function Frame({ title, action, run, onClose, children }: FrameProps): ReactNode {
  const [failure, setFailure] = useState<readonly Diagnostic[]>();
  const submit = (): unknown => run?.().catch((error: unknown) => setFailure(diagnosticsOf(error)));
  return (
    <ModalOverlay className="backdrop" isOpen onOpenChange={onClose}>
      <Modal className="modal compose-dialog">
        <Dialog className="stack">
          <Heading slot="title">{title}</Heading>
          {typeof children === 'function' ? children(submit) : children}
          <DiagnosticList diagnostics={failure} />
          <div className="dialog-buttons">
            <Button onPress={onClose}>Cancel</Button>
            <Button variant="primary" isDisabled={!run} onPress={submit}>
              {action}
            </Button>
          </div>
        </Dialog>
      </Modal>
    </ModalOverlay>
  );
}

export function CallPicker({ onClose }: { onClose: () => void }): ReactNode {
  const names = (useWorkspace((state) => state.providers) ?? []).filter(hasSchema).map(({ name }) => name);
  const [picked, setPicked] = useState<{ provider?: string; method?: Method; type?: string }>({});
  const [query, setQuery] = useState('');
  const { provider = names[0], method = 'planResourceChange' } = picked;
  const { about } = factsOf(method);
  const isTyped = about !== undefined && about !== 'provider';
  const methods = useLoaded(provider, () => call('callMethods', provider ?? ''));
  const types = useLoaded(provider && `${provider} ${method}`, () =>
    call('callTypes', { provider: provider ?? '', method }),
  );
  const fitting = (types.value ?? []).filter((type) => matches(type, query)).slice(0, MOST_TYPES);
  const typeName = fitting.find((type) => type === picked.type) ?? fitting[0];
  const isReady = types.value && (!isTyped || typeName !== undefined);
  if (provider === undefined) {
    const showProviders = async (): Promise<void> => {
      onClose();
      showScreen('providers');
    };
    return (
      <Frame title="Compose a call" action="See the providers" run={showProviders} onClose={onClose}>
        <p className="muted">This workspace has no provider that can be started.</p>
      </Frame>
    );
  }
  return (
    <Frame
      title="Compose a call"
      action="Compose"
      run={isReady ? () => compose({ provider, method, typeName }) : undefined}
      onClose={onClose}
    >
      {(submit) => (
        <>
          <div className="compose-choices">
            <span aria-hidden>Provider</span>
            <span aria-hidden>Method</span>
            <Choice
              label="Provider to call"
              choices={names.map((name) => [name, name])}
              value={provider}
              onChange={(name) => setPicked({ provider: name })}
            />
            <Choice
              label="Method to call"
              choices={(methods.value ?? []).map(({ method: name, obstacle }) => [
                name,
                obstacle ? `${methodTitle(name)} (${obstacle})` : methodTitle(name),
                obstacle !== undefined,
              ])}
              value={method}
              onChange={(name) => setPicked({ ...picked, method: name })}
            />
          </div>
          {isTyped && (
            <>
              <SearchBox
                label={about === 'function' ? 'Find a function' : 'Find a type'}
                value={query}
                onChange={setQuery}
                onKeyDown={({ key }) => key === 'Enter' && submit()}
              />
              <ListBox
                className="card compose-types"
                aria-label="What the call is about"
                selectionMode="single"
                selectionBehavior="replace"
                disallowEmptySelection
                escapeKeyBehavior="none"
                selectedKeys={typeName === undefined ? [] : [typeName]}
                onSelectionChange={([key]) => setPicked({ ...picked, type: String(key) })}
                renderEmptyState={() =>
                  !types.failure && <p className="side-empty">{types.value ? 'None fits.' : 'Loading…'}</p>
                }
              >
                {fitting.map((type) => (
                  <ListBoxItem key={type} id={type} className="side-item">
                    {type}
                  </ListBoxItem>
                ))}
              </ListBox>
            </>
          )}
          <DiagnosticList diagnostics={methods.failure ?? types.failure} />
        </>
      )}
    </Frame>
  );
}

interface FormProps {
  readonly draft: number;
  readonly schema: BlockSchema;
  readonly onFilled: (text: string) => void;
  readonly onClose: () => void;
}

export function ConfigForm({ draft, schema, onFilled, onClose }: FormProps): ReactNode {
  const body = useComposing((composing) => composing.formBody);
  const [problems, setProblems] = useState<readonly Diagnostic[]>([]);
  const [isUnfinished, setUnfinished] = useState(false);
  const fill = async (): Promise<void> => {
    const filled = await call('fillCallDraft', { draft, text: useComposing.getState().text, body });
    if (filled.text === undefined) return setProblems(filled.problems);
    onFilled(filled.text);
    onClose();
  };
  const change = (formBody: string): void => {
    useComposing.setState({ formBody });
    setProblems([]);
  };
  return (
    <Frame
      title="Fill in the configuration"
      action="Replace config"
      run={isUnfinished ? undefined : fill}
      onClose={onClose}
    >
      <DraftForm
        label="config"
        schema={schema}
        text={body}
        onChange={change}
        problems={problems}
        onUnfinished={setUnfinished}
      />
    </Frame>
  );
}
