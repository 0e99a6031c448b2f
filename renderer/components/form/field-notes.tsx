import { type ReactNode, useState } from 'react';
import type { Deprecatable, Described } from '../../../electron/common/schema/schema.ts';
import type { Path } from '../../../electron/common/values/path.ts';
import { Breakable } from '../breakable.tsx';
import { Description } from '../description.tsx';
import { useObservation } from './form-context.ts';

/** About what fits on two lines. */
const SHORT_DESCRIPTION = 100;

const LONG_NAME = 20;

export function FieldName({ name, required }: { name: string; required: boolean | undefined }): ReactNode {
  return (
    <span className="field-name">
      {name.length > LONG_NAME ? <Breakable text={name} /> : name}
      {required && (
        <span className="required-mark" title="Required">
          *
        </span>
      )}
    </span>
  );
}

function Explanation({ name, about }: { name: string; about: Described }): ReactNode {
  const text = about.description;
  const [isWhole, setWhole] = useState(false);
  if (text.trim() === '') return undefined;
  const isLong = text.length > SHORT_DESCRIPTION;
  return (
    <div className="explanation">
      <Description text={text} kind={about.descriptionKind} brief={isLong && !isWhole} />
      {isLong && (
        <button
          type="button"
          className="button link quiet"
          aria-label={`More about ${name}`}
          aria-expanded={isWhole}
          onClick={() => setWhole(!isWhole)}
        >
          {isWhole ? 'less' : 'more'}
        </button>
      )}
    </div>
  );
}

interface Props {
  readonly name: string;
  readonly path: Path;
  readonly about: (Deprecatable & Described) | undefined;
}

/** What the schema says of an argument or a block, and what plans have shown. */
export function FieldNotes({ name, path, about }: Props): ReactNode {
  return (
    <>
      {useObservation(path)?.forcesReplacement && (
        <p className="field-note">
          <span className="tone-replace">±</span> Changing this replaces the resource (seen in a plan)
        </p>
      )}
      {about?.deprecationMessage && (
        <div className="field-note">
          <Description text={`Deprecated: ${about.deprecationMessage}`} kind="plain" />
        </div>
      )}
      {about && <Explanation name={name} about={about} />}
    </>
  );
}
