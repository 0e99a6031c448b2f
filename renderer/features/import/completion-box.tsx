import { ChevronDown } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { ComboBox, Group, Input, Label, ListBox, ListBoxItem, Popover } from 'react-aria-components';
import { IconButton } from '../../components/buttons.tsx';
import { matches } from '../../components/search-box.tsx';

const OFFERED = 200;

interface Props {
  readonly label: string;
  readonly placeholder?: string;
  readonly choices: readonly string[];
  readonly value: string;
  readonly onChange: (value: string) => void;
  readonly autoFocus?: boolean;
  readonly isDisabled?: boolean;
}

/** A line of text, with choices that complete it. */
export function CompletionBox({ label, placeholder, choices, value, onChange, ...props }: Props): ReactNode {
  // A choice that is being typed must stay in sight, and one that was made must not hide the others.
  const [isBrowsing, setBrowsing] = useState(false);
  const offered =
    value === '' || (isBrowsing && choices.includes(value) && choices.length <= OFFERED)
      ? choices
      : choices.filter((choice) => matches(choice, value)).sort((a, b) => a.length - b.length);
  return (
    <ComboBox
      {...props}
      className="labelled"
      allowsCustomValue
      items={offered.slice(0, OFFERED).map((id) => ({ id }))}
      inputValue={value}
      onInputChange={(text) => {
        setBrowsing(false);
        onChange(text);
      }}
      onOpenChange={(isOpen, trigger) => setBrowsing(!isOpen || trigger === 'manual')}
    >
      <Label>{label}</Label>
      <Group className="search-box completion-box">
        <Input className="mono" placeholder={placeholder} spellCheck={false} />
        {choices.length > 0 && <IconButton icon={ChevronDown} label="Show choices" />}
      </Group>
      <Popover className="popover completions" placement="bottom start" offset={6} maxHeight={320}>
        <ListBox<{ id: string }> className="menu mono">
          {({ id }) => <ListBoxItem className="menu-item">{id}</ListBoxItem>}
        </ListBox>
      </Popover>
    </ComboBox>
  );
}
