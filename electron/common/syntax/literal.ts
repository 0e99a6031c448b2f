import { attributeStep, indexStep, keyStep, type Path, type PathStep } from '../values/path.ts';
import type { Block, Expression } from './ast.ts';

/** The text of a quoted string or heredoc that holds no interpolation or directive. */
export function literalString(expression: Expression): string | undefined {
  if (expression.kind !== 'template' || expression.parts.length > 1) return undefined;
  const [part] = expression.parts;
  if (part === undefined) return '';
  return part.kind === 'text' ? part.text : undefined;
}

/** The text of an object's key, unless it has to be evaluated. */
export function literalKey(key: Expression): string | undefined {
  if (key.kind === 'variable') return key.name;
  return key.kind === 'number' && /^(?:0|[1-9]\d*)$/.test(key.text) ? key.text : literalString(key);
}

function literalStep(key: Expression): PathStep | undefined {
  if (key.kind === 'number') {
    const index = Number(key.text);
    return Number.isSafeInteger(index) ? indexStep(index) : undefined;
  }
  const text = literalString(key);
  return text === undefined ? undefined : keyStep(text.normalize());
}

/** A name followed only by attributes and literal indexes: `aws_instance.web["a"].ports[0]`. */
export function traversalOf(expression: Expression): { root: string; steps: Path } | undefined {
  const steps: PathStep[] = [];
  let current = expression;
  while (current.kind === 'attribute' || current.kind === 'index') {
    const step = current.kind === 'attribute' ? attributeStep(current.name) : literalStep(current.key);
    if (step === undefined) return undefined;
    steps.push(step);
    current = current.target;
  }
  return current.kind === 'variable' ? { root: current.name, steps: steps.reverse() } : undefined;
}

/** The name of the blocks that this one is, or generates. */
export const blockName = (block: Block): string =>
  (block.type === 'dynamic' && block.labels[0]?.value) || block.type;
