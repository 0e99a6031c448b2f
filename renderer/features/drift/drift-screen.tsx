import { FileDiff } from 'lucide-react';
import type { ReactNode } from 'react';
import { Placeholder } from '../../components/placeholder.tsx';

export function DriftScreen(): ReactNode {
  return <Placeholder icon={FileDiff} title="Drift" />;
}
