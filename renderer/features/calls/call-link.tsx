import type { ReactNode } from 'react';
import { Button } from '../../components/buttons.tsx';
import { goToCall } from './store.ts';

export function CallLink({ id, words }: { id: number; words: string }): ReactNode {
  return (
    <Button variant="link" onPress={() => goToCall(id)}>
      {words} #{id}
    </Button>
  );
}
