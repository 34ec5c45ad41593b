import type { CSSProperties } from 'react';
import type { ProjectSummary } from '../api/types';
import { useFormat } from '../i18n/format';
import { useShellStrings } from './strings';

const warnFrom = 0.8;

export function Spend({
  project,
}: {
  project: Pick<ProjectSummary, 'spentMicros' | 'budgetUsd' | 'spendIsEstimate' | 'scripted'>;
}) {
  const text = useShellStrings();
  const { money } = useFormat();
  if (project.scripted) return <small>{text.simulatedSpend(money(project.spentMicros))}</small>;

  const budget = project.budgetUsd * 1_000_000;
  const share = project.spentMicros >= budget ? 1 : project.spentMicros / budget;
  const tone = share === 1 ? 'danger' : share >= warnFrom ? 'warning' : 'accent';
  const spent = money(project.spentMicros, project.spendIsEstimate);
  return (
    <div className="stack gap-1 spend-meter">
      <small>{text.spendOf(spent, money(budget))}</small>
      <div className={`progress tone-${tone}`} style={{ '--value': `${share * 100}%` } as CSSProperties} />
    </div>
  );
}
