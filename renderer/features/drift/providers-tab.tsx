import { Check, ChevronDown, Download, FolderOpen, Plug } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button as AriaButton, Menu, MenuItem, MenuTrigger, Popover } from 'react-aria-components';
import { countOf } from '../../../electron/common/changes/describe.ts';
import type { StateBinary, StateProviderView, StateSetup } from '../../../electron/common/contract/drift.ts';
import type { BlockSchema } from '../../../electron/common/schema/schema.ts';
import type { Diagnostic } from '../../../electron/common/values/diagnostics.ts';
import { AddressTitle, Badge } from '../../components/badges.tsx';
import { Button } from '../../components/buttons.tsx';
import { DiagnosticList } from '../../components/diagnostics.tsx';
import { DraftForm } from '../../components/draft-form.tsx';
import { PAUSE_MS, useAfterTyping } from '../../components/form/use-after-typing.ts';
import { Loading, Placeholder, Spinner } from '../../components/placeholder.tsx';
import { SideList } from '../../components/side-list.tsx';
import { SidePane } from '../../components/side-pane.tsx';
import { call } from '../../stores/bridge.ts';
import { useAllowedVersion } from '../../stores/consent.ts';
import { chooseVersion } from '../../stores/installs.ts';
import { changeSetup, findProviders, useStateFile } from '../../stores/state-file.ts';
import { useLoaded } from '../../stores/use-loaded.ts';
import { configurationsIn, type Configured, takesSettings } from './refresh.tsx';

const versionOf = ({ version }: StateBinary): string => version ?? 'no version';

function BinaryMenu({ provider, isBusy }: { provider: StateProviderView; isBusy: boolean }): ReactNode {
  const { address, binaries, chosen } = provider;
  const choose = (path?: string): void =>
    void changeSetup(() => call('chooseStateBinary', { provider: address, path }));
  return (
    <MenuTrigger>
      <AriaButton className="button" isDisabled={isBusy}>
        {chosen ? `Version: ${versionOf(chosen)}` : 'Choose a binary'}
        <ChevronDown />
      </AriaButton>
      <Popover className="popover" placement="bottom start" offset={6}>
        <Menu className="menu state-binaries">
          {binaries.map((binary) => (
            <MenuItem
              key={binary.path}
              className="menu-item"
              textValue={versionOf(binary)}
              onAction={() => choose(binary.path)}
            >
              <Check visibility={binary.path === chosen?.path ? undefined : 'hidden'} />
              <span className="mono">{versionOf(binary)}</span>{' '}
              {binary.isBeside && <Badge tone="update">beside the file: choosing runs it</Badge>}
              <span className="muted ellipsis" title={binary.path}>
                {binary.path}
              </span>
            </MenuItem>
          ))}
          <MenuItem className="menu-item" textValue="Choose a file" onAction={() => choose()}>
            <FolderOpen />
            Choose a file…
          </MenuItem>
        </Menu>
      </Popover>
    </MenuTrigger>
  );
}

function Settings({
  name,
  schema,
  linesId,
}: {
  name: string;
  schema: BlockSchema;
  linesId: string;
}): ReactNode {
  const text = useStateFile(({ settings }) => settings.get(name) ?? '');
  const isRunning = useStateFile(({ progress }) => progress !== undefined);
  // What the provider said holds only for the text that it was given.
  const refused = useStateFile(({ drift, usedSettings }) =>
    (usedSettings?.get(name) ?? '') === text
      ? drift?.failures.find((each) => each.name === name)?.diagnostics
      : undefined,
  );
  const settled = useAfterTyping(text, PAUSE_MS);
  const { value } = useLoaded(`${linesId} ${useAllowedVersion()} ${settled}`, () =>
    call('checkStateSettings', { name, text: settled }),
  );
  const [checked, setChecked] = useState<readonly Diagnostic[]>([]);
  if (value && value !== checked) setChecked(value);
  return (
    <DraftForm
      {...{ schema, text }}
      label={`Settings of ${name}`}
      problems={checked.length > 0 ? checked : refused?.filter(({ ticket }) => ticket === undefined)}
      isDisabled={isRunning}
      onChange={(typed) =>
        useStateFile.setState(({ settings }) => ({ settings: new Map(settings).set(name, typed) }))
      }
      onUnfinished={(isUnfinished) => useStateFile.setState({ isUnfinished })}
    />
  );
}

function Detail({ configuration, setup }: { configuration: Configured; setup: StateSetup }): ReactNode {
  const { name, count, provider } = configuration;
  const { address, source, schema, chosen } = provider;
  const isPending = useStateFile(({ pending }) => pending > 0);
  const isBusy = useStateFile(({ progress }) => progress !== undefined) || isPending;
  const leftOut = useStateFile((state) => state.leftOut);
  const failure = useStateFile((state) => state.setupFailure);
  return (
    <section className="pane stack state-provider" aria-label="Provider configuration" tabIndex={0}>
      <header className="pane-head">
        <AddressTitle address={name} />
        <span className="grow" />
        {count > 0 && (
          <label className="row">
            <input
              type="checkbox"
              checked={!leftOut.has(name)}
              disabled={isBusy}
              onChange={() =>
                useStateFile.setState({ leftOut: leftOut.symmetricDifference(new Set([name])) })
              }
            />
            Refresh {countOf(count, 'object')}
          </label>
        )}
      </header>
      <dl className="facts">
        <dt>Provider</dt>
        <dd>{address}</dd>
        {source !== undefined && (
          <>
            <dt>Binary</dt>
            <dd className="row">
              <BinaryMenu {...{ provider, isBusy }} />
              <Button
                variant={chosen ? 'link' : 'primary'}
                icon={Download}
                isDisabled={isBusy}
                onPress={() => chooseVersion(source)}
              >
                {chosen ? 'Install another version…' : 'Install…'}
              </Button>
              {isPending && <Spinner />}
            </dd>
            <dt>Runs in</dt>
            <dd className="row">
              <span title="Relative paths in the state and the settings start here">{setup.folder}</span>
              <Button
                variant="link"
                aria-label="Change the folder"
                isDisabled={isBusy}
                onPress={() => changeSetup(() => call('chooseStateFolder'))}
              >
                Change…
              </Button>
            </dd>
          </>
        )}
      </dl>
      <DiagnosticList diagnostics={[...(failure ?? []), ...provider.problems]} />
      {count === 0 ? (
        <p className="muted">
          It has only data sources, which cannot be read again without their configuration.
        </p>
      ) : schema && takesSettings(provider) ? (
        <>
          <p className="help">
            Settings are held in memory until the file is closed. What you leave out comes from the
            environment and the provider’s launch profile.
          </p>
          <Settings key={`${name} ${chosen?.path}`} {...{ name, schema }} linesId={setup.linesId} />
        </>
      ) : (
        schema && <p className="muted">This provider takes no settings.</p>
      )}
    </section>
  );
}

export function ProvidersTab({ setup }: { setup: StateSetup }): ReactNode {
  const chosen = useStateFile((state) => state.chosenConfiguration);
  const leftOut = useStateFile((state) => state.leftOut);
  const failure = useStateFile((state) => state.setupFailure);
  if (!setup.providers && !failure) return <Loading>Looking for the providers…</Loading>;
  if (!setup.providers) {
    return (
      <Placeholder icon={Plug} title="The providers could not be looked for">
        <DiagnosticList diagnostics={failure} />
        <Button onPress={findProviders}>Look again</Button>
      </Placeholder>
    );
  }
  const configurations = configurationsIn(setup.providers);
  const shown = configurations.find(({ name }) => name === chosen) ?? configurations[0];
  if (!shown) return <Placeholder icon={Plug} title="No providers" text="This state has no objects." />;
  const items = configurations.map(({ name, count, provider }) => ({
    id: name,
    label: name,
    note: leftOut.has(name) ? (
      <Badge>left out</Badge>
    ) : !provider.schema ? (
      <Badge tone="destroy">{provider.chosen ? 'fails' : 'missing'}</Badge>
    ) : provider.problems.length > 0 ? (
      <Badge tone="update">check version</Badge>
    ) : (
      <Badge>{count.toLocaleString('en')}</Badge>
    ),
  }));
  return (
    <>
      <SidePane label="State providers" side="left" className="sidebar">
        <SideList
          label="Provider configurations"
          cutsStart
          sections={[{ id: 'Configurations', items }]}
          selected={shown.name}
          onSelect={({ id }) => useStateFile.setState({ chosenConfiguration: id })}
          whenEmpty=""
        />
      </SidePane>
      <Detail configuration={shown} setup={setup} />
    </>
  );
}
