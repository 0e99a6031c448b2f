import { KeyRound } from 'lucide-react';
import type { ReactNode } from 'react';
import { SECRETS_FILE } from '../../../electron/common/forms/secret-variables.ts';
import { Button } from '../buttons.tsx';
import { reveal } from './field-focus.ts';

interface Props {
  readonly label: string;
  readonly fileName: string;
  readonly onStore: () => void;
  readonly onKeep: () => void;
}

/** Stands under a secret that has been typed and is in no file yet. */
export function SecretOffer({ label, fileName, onStore, onKeep }: Props): ReactNode {
  return (
    <div ref={reveal} className="secret-offer" role="group" aria-label={`Where to keep ${label}`}>
      <KeyRound />
      <div className="grow">
        <p role="status">
          <strong>Not saved yet.</strong> A sensitive variable keeps it out of {fileName}: the value goes to{' '}
          {SECRETS_FILE}, which is private and ignored by Git. Plan does this too.
        </p>
        <div className="row">
          <Button variant="primary" onPress={onStore}>
            Save in a variable
          </Button>
          <Button variant="link" onPress={onKeep}>
            Write it in {fileName}
          </Button>
        </div>
      </div>
    </div>
  );
}
