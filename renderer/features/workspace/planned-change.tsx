import type { ReactNode } from 'react';
import { Badge } from '../../components/badges.tsx';
import { SubjectLines } from '../../components/lines.tsx';
import { useFreshPlan } from '../../stores/run.ts';

/** What the latest plan does to a block's object, while that plan holds. Several instances need the plan screen. */
export function PlannedChange({ address }: { address: string }): ReactNode {
  const plan = useFreshPlan();
  const change = plan?.changes.find((each) => each.address === address);
  if (!plan || !change) return undefined;
  return (
    <section className="planned">
      <header className="row">
        <h2 className="caption grow">In the last plan</h2>
        <Badge tone={change.kind}>{change.kind}</Badge>
      </header>
      <div className="card">
        <SubjectLines planId={plan.id} keys={[change.key]} plain />
      </div>
    </section>
  );
}
