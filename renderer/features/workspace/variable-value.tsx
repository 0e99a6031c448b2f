import { type ReactNode, useEffect } from 'react';
import { Button } from '../../components/buttons.tsx';
import { Loading } from '../../components/placeholder.tsx';
import { VariableValues } from '../../components/variable-values.tsx';
import { attempt } from '../../stores/failure.ts';
import { useProblemStore } from '../../stores/problems.ts';
import { reloadVariables, setVariable, useVariables } from '../../stores/variables.ts';

/** The value that a plan would take for the variable, and a way to give another. */
export function VariableValue({ name }: { name: string }): ReactNode {
  const variable = useVariables(({ variables }) => variables.find((each) => each.name === name));
  // Every change to the files ends in a validation.
  const validated = useProblemStore((problems) => problems.validated);
  useEffect(() => void reloadVariables(), [validated]);
  if (!variable) return <Loading>Reading the variables…</Loading>;
  const { origin, value, secret, isTyped } = variable;
  return (
    <>
      <div className="card card-head">
        {origin && <code className="ellipsis">{secret ? '••••••••' : value}</code>}
        <span className="muted grow">
          {origin ? `from ${origin}` : 'It has no value yet, so a plan will ask for one.'}
        </span>
        {isTyped && (
          <Button variant="link" onPress={() => attempt(() => setVariable({ name, save: false }))}>
            Forget
          </Button>
        )}
      </div>
      <VariableValues variables={[variable]} action="Use this value" />
    </>
  );
}
