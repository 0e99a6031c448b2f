import { useState } from 'react';

/** Which cards the user has flipped from how they start. Kept above the cards, which come and go with scrolling. */
export function useToggles(): { isFlipped: (key: string) => boolean; flip: (key: string) => void } {
  const [flipped, setFlipped] = useState<readonly string[]>([]);
  const isFlipped = (key: string): boolean => flipped.includes(key);
  return {
    isFlipped,
    flip: (key) => setFlipped(isFlipped(key) ? flipped.filter((other) => other !== key) : [...flipped, key]),
  };
}
