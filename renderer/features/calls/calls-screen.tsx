import { Activity } from 'lucide-react';
import type { ReactNode } from 'react';
import { Placeholder } from '../../components/placeholder.tsx';

export function CallsScreen(): ReactNode {
  return <Placeholder icon={Activity} title="Calls" />;
}
