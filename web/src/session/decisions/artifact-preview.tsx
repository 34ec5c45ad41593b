import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { useFormat } from '../../i18n/format';
import { useProjectScope } from '../../shell/project-scope';
import { Icon } from '../../ui/icon';
import { liveParts, type Offered, pageOf } from './offered-artifact';
import { useDecisionStrings } from './strings';

interface Digest {
  counts: string[];
  summary: string;
  warnings?: (string | false)[];
}

function useDigest(artifact: Offered): Digest {
  const text = useDecisionStrings();
  const { list } = useFormat();
  const { type, payload } = artifact;
  const parts = liveParts(artifact);
  switch (type) {
    case 'artifact.product_brief':
      return { counts: [text.rules(payload.rules.length)], summary: payload.summary };
    case 'artifact.backlog':
      return {
        counts: [text.epics(payload.epics.length), text.stories(parts.length)],
        summary: payload.summary,
        warnings: [
          payload.uncoveredRules.length > 0 && text.uncovered(list(payload.uncoveredRules)),
          payload.prototypePending && text.prototypePending,
        ],
      };
    case 'artifact.prototipo_navegavel':
      return {
        counts: [text.screens(parts.length), text.journeys(payload.jornadas.length)],
        summary: payload.resumo,
      };
    case 'artifact.module_map':
      return { counts: [text.modules(parts.length)], summary: list(parts.map(({ name = '' }) => name)) };
    case 'execution.plan_proposed':
      return {
        counts: [text.tasks(parts.length), text.waves(payload.waves.length)],
        summary: payload.summary,
      };
  }
}

/** What a decision is about: the very version on offer. */
export function ArtifactPreview({ artifact, children }: { artifact: Offered; children: ReactNode }) {
  const text = useDecisionStrings();
  const { pathTo } = useProjectScope();
  const { counts, summary, warnings = [] } = useDigest(artifact);
  const page = pageOf[artifact.type];
  const { version } = artifact.payload;
  return (
    <div className="artifact-preview stack gap-2">
      <div className="row wrap gap-2">
        <strong>{text.artifacts[page]}</strong>
        <small className="grow">
          {[...(version > 1 ? [text.version(version)] : []), ...counts].join(' · ')}
        </small>
        <Link href={pathTo(page)} aria-label={`${text.open}: ${text.artifacts[page]}`}>
          {text.open}
        </Link>
      </div>
      <p className="artifact-summary">{summary}</p>
      {warnings.filter(Boolean).map((warning) => (
        <p key={String(warning)} className="toned tone-warning">
          <Icon name="alert" /> {warning}
        </p>
      ))}
      {children}
    </div>
  );
}
