// What a text box has to suggest.
import type { Completion } from '../../../electron/common/contract/assistance.ts';
import type { ReferencePlace } from '../../../electron/common/forms/reference-place.ts';
import { type Path, stepSelector } from '../../../electron/common/values/path.ts';
import { describeType, stringType, type Type } from '../../../electron/common/values/type.ts';
import { matches } from '../search-box.tsx';
import type { FormWorkspace } from './form-context.ts';
import type { Offer } from './suggestions.tsx';

interface Choices {
  readonly heading: string;
  readonly choices: readonly string[];
  readonly typed: string;
  /** The user asked for the list, so all of it shows. */
  readonly isAsked: boolean;
  readonly take: (choice: string) => void;
}

export function choiceOffer({ heading, choices, typed, isAsked, take }: Choices): Offer | undefined {
  if (!isAsked && choices.includes(typed)) return undefined;
  const shown = isAsked ? choices : choices.filter((choice) => matches(choice, typed));
  return {
    heading,
    suggestions: shown.map((text) => ({ text, take: () => take(text) })),
    active: Math.max(0, shown.indexOf(typed)),
  };
}

interface References {
  readonly complete: FormWorkspace['complete'];
  readonly path: Path;
  readonly type: Type;
  readonly place: ReferencePlace;
  readonly isAsked: boolean;
  /** The box holds plain text, which may only look like the start of a reference. */
  readonly isPlain: boolean;
  readonly take: (completion: Completion) => void;
}

export async function referenceOffer(asked: References): Promise<Offer | undefined> {
  const { complete, path, place, isAsked, isPlain, take } = asked;
  const { prefix, role } = place;
  const type = role === 'value' ? asked.type : role === 'text' ? stringType : undefined;
  const argument = path[0] && String(stepSelector(path[0]));
  const all = await complete({ argument, prefix, type });
  if (!isAsked && !isPlain && all.some(({ text }) => text === prefix)) return undefined;
  const found = isPlain ? all.filter(({ text, fits }) => fits && text.startsWith(prefix)) : all;
  // Amid other text, Enter mostly means a new line.
  const isMeant = isAsked || role !== 'operand' || found[0]?.text.startsWith(prefix);
  return {
    heading: type && type.kind !== 'dynamic' ? `References · ${describeType(type)}` : 'References',
    suggestions: found.map((completion) => ({
      text: completion.text,
      detail: completion.sensitive ? 'sensitive' : (completion.value ?? completion.type),
      isPartial: !completion.fits,
      take: () => take(completion),
    })),
    active: isMeant ? 0 : -1,
    whenEmpty: isAsked ? 'Nothing to refer to fits here. Type any expression.' : undefined,
  };
}
