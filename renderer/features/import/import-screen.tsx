import { Import } from 'lucide-react';
import type { ReactNode } from 'react';
import { Placeholder } from '../../components/placeholder.tsx';

export function ImportScreen(): ReactNode {
  return <Placeholder icon={Import} title="Import" />;
}
