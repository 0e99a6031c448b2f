import { ChevronDown, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import {
  ComboBox,
  Group,
  Input,
  Label,
  ListBox,
  ListBoxItem,
  NumberField,
  Popover,
} from 'react-aria-components';
import { parseAddress } from '../../../electron/common/addresses/resource.ts';
import { IconButton } from '../../components/buttons.tsx';
import { matches } from '../../components/search-box.tsx';
import { Segments } from '../../components/segments.tsx';
import { useDocuments } from '../../stores/documents.ts';
import { changePlanOptions, isBusy, usePlanOptions, useRun } from '../../stores/run.ts';
import { useStoredState } from '../../stores/state.ts';

const MODES = [
  ['normal', 'Normal'],
  ['refresh-only', 'Refresh only'],
  ['destroy', 'Destroy'],
] as const;

const MODE_HELP = {
  normal: 'Makes what exists match the configuration.',
  'refresh-only': 'Updates the state to match what exists, and changes nothing else.',
  destroy: 'Destroys what this workspace manages.',
};

const SUGGESTIONS = 50;

interface AddressesProps {
  readonly label: string;
  readonly help: string;
  readonly known: readonly string[];
  readonly chosen: readonly string[];
  readonly onChange: (addresses: string[]) => void;
}

function Addresses({ label, help, known, chosen, onChange }: AddressesProps): ReactNode {
  const [typed, setTyped] = useState('');
  const [additions, setAdditions] = useState(0);
  const isAddress = parseAddress(typed.trim()) !== undefined;
  const add = (address: string): void => {
    onChange([...new Set([...chosen, address])]);
    setTyped('');
    setAdditions(additions + 1);
  };
  // What was typed is offered too: an instance or a module need not be among the known ones.
  const offered = [
    ...new Set([...known.filter((address) => matches(address, typed)), ...(isAddress ? [typed.trim()] : [])]),
  ]
    .filter((address) => !chosen.includes(address))
    .slice(0, SUGGESTIONS);
  return (
    <div className="labelled">
      <ComboBox
        // Its list would stay open, since no choice ever becomes its value.
        key={additions}
        autoFocus={additions > 0}
        className="labelled"
        items={offered.map((id) => ({ id }))}
        value={null}
        onChange={(key) => key !== null && add(String(key))}
        inputValue={typed}
        onInputChange={setTyped}
      >
        <Label>{label}</Label>
        <Group className="search-box">
          <Input placeholder="Add an address" />
          <IconButton icon={ChevronDown} label="Show addresses" />
        </Group>
        <Popover className="popover address-choices" placement="bottom start" offset={6} maxHeight={320}>
          <ListBox<{ id: string }> className="menu mono">
            {({ id }) => <ListBoxItem className="menu-item">{id}</ListBoxItem>}
          </ListBox>
        </Popover>
      </ComboBox>
      {chosen.map((address) => (
        <div key={address} className="chosen-address">
          <code className="grow">{address}</code>
          <IconButton
            icon={X}
            label={`Remove ${address}`}
            onPress={() => onChange(chosen.filter((other) => other !== address))}
          />
        </div>
      ))}
      <p className="help">{help}</p>
    </div>
  );
}

export function OptionsPane(): ReactNode {
  const { mode, replace, targets, parallelism } = usePlanOptions();
  const busy = useRun(isBusy);
  const outline = useDocuments((documents) => documents.outline);
  const objects = useStoredState(({ view }) => view?.objects) ?? [];
  const instances = objects.filter(({ managed, deposed }) => managed && !deposed).map(({ id }) => id);
  const blocks = outline
    .filter(({ block }) => ['resource', 'data', 'module'].includes(block.type))
    .map(({ address }) => address);
  return (
    <div className="options">
      <fieldset disabled={busy}>
        <div className="labelled">
          <span>Mode</span>
          <Segments
            label="Mode"
            choices={MODES}
            value={mode}
            onChange={(chosen) => changePlanOptions({ mode: chosen, replace: [] })}
          />
          <p className="help">{MODE_HELP[mode]}</p>
        </div>
        <Addresses
          label="Targets"
          help={`Limits the plan to these and ${mode === 'destroy' ? 'what depends on them' : 'what they need'}.`}
          known={[...blocks, ...instances]}
          chosen={targets}
          onChange={(addresses) => changePlanOptions({ targets: addresses })}
        />
        {mode === 'normal' && (
          <Addresses
            label="Replace"
            help="Replaces these even if nothing changed."
            known={instances}
            chosen={replace}
            onChange={(addresses) => changePlanOptions({ replace: addresses })}
          />
        )}
        <NumberField
          className="labelled"
          minValue={1}
          maxValue={1000}
          step={1}
          value={parallelism}
          onChange={(value) =>
            usePlanOptions.setState({ parallelism: value || usePlanOptions.getInitialState().parallelism })
          }
        >
          <Label>Parallelism</Label>
          <Input className="input mono" />
          <p className="help">How many objects are worked on at once.</p>
        </NumberField>
      </fieldset>
    </div>
  );
}
