import { FlaskConical } from 'lucide-react';
import type { ReactNode } from 'react';
import { Placeholder } from '../../components/placeholder.tsx';

export function TryoutScreen(): ReactNode {
  return <Placeholder icon={FlaskConical} title="Tryout" />;
}
