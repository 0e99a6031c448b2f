import type { ReactNode } from 'react';

interface Props<Value extends string> {
  readonly label: string;
  /** The words for having chosen nothing. Without them, something must be chosen. */
  readonly none?: string;
  readonly choices: readonly (readonly [value: Value, words: string, isDisabled?: boolean])[];
  readonly value: Value | undefined;
  readonly onChange: (value: Value | undefined) => void;
}

export function Choice<Value extends string>({
  label,
  none,
  choices,
  value,
  onChange,
}: Props<Value>): ReactNode {
  return (
    <select
      className="input call-choice"
      aria-label={label}
      value={value ?? ''}
      onChange={({ target }) => onChange(choices.find(([choice]) => choice === target.value)?.[0])}
    >
      {none !== undefined && <option value="">{none}</option>}
      {choices.map(([choice, words, isDisabled]) => (
        <option key={choice} value={choice} disabled={isDisabled}>
          {words}
        </option>
      ))}
    </select>
  );
}
