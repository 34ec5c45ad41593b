import type { Project, Schemas } from '../api/types';
import { useCommonStrings } from './strings';

export function ScriptedBadge() {
  const text = useCommonStrings();
  return (
    <span className="badge" title={text.scriptedHint}>
      {text.scripted}
    </span>
  );
}

export function StageBadge({ stage }: { stage: Project['stage'] }) {
  const tone = stage === 'approved' ? 'success' : stage === 'approval' ? 'warning' : 'accent';
  return <span className={`badge tone-${tone}`}>{useCommonStrings().stages[stage]}</span>;
}

export function RuleSourceBadge({ source }: { source: Schemas['Rule']['source'] }) {
  const tone = source === 'assumed' ? 'warning' : 'success';
  return <span className={`badge tone-${tone}`}>{useCommonStrings().ruleSources[source]}</span>;
}
