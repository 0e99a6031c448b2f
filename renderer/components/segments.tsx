import type { ReactNode } from 'react';
import { Radio, RadioGroup } from 'react-aria-components';

interface Props<Choice extends string> {
  readonly label: string;
  /** Each choice with its words. */
  readonly choices: readonly (readonly [Choice, string])[];
  readonly value: Choice;
  readonly onChange: (choice: Choice) => void;
}

/** A few choices side by side, one of them taken. */
export function Segments<Choice extends string>({
  label,
  choices,
  value,
  onChange,
}: Props<Choice>): ReactNode {
  return (
    <RadioGroup
      className="segments"
      orientation="horizontal"
      aria-label={label}
      value={value}
      onChange={(chosen) => onChange(chosen as Choice)}
    >
      {choices.map(([choice, words]) => (
        <Radio key={choice} value={choice} className="segment">
          {words}
        </Radio>
      ))}
    </RadioGroup>
  );
}
