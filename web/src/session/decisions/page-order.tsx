import { Link } from 'wouter';
import { useArtifacts } from '../../api/queries';
import type { Schemas } from '../../api/types';
import { useHasSite } from '../../people/me';
import { useProjectScope } from '../../shell/project-scope';
import { sitePath, taskPath, useSites } from '../../sites/api';
import { NewTab, usePageName } from '../../sites/pieces';
import { useDecisionStrings } from './strings';

interface Props {
  order: NonNullable<Schemas['Handoff']['page']>;
  /** On the web designer's offer back, which is about the page that it published. */
  isPublished: boolean;
}

/** What a handoff to or from the web designer is about. */
export function PageOrder({ order: { siteId, screen, page }, isPublished }: Props) {
  const text = useDecisionStrings().order;
  const pageName = usePageName();
  const { project, feature, pathTo } = useProjectScope();
  const artifacts = useArtifacts(project.id, feature.id).data;
  const site = useSites().data?.find(({ id }) => id === siteId);
  const hasSite = useHasSite()(siteId);
  const screenName = artifacts?.prototype?.prototipo.telas.find(({ id }) => id === screen)?.name;
  const live = artifacts?.pages.find((one) => one.siteId === siteId && one.screen === screen);
  const published = isPublished && live;
  return (
    <dl className="facts small">
      <dt>{text.screen}</dt>
      <dd>
        <Link href={pathTo('prototype', { screen })}>{screenName ?? screen}</Link>
      </dd>
      <dt>{text.site}</dt>
      <dd>{hasSite ? <Link href={sitePath(siteId)}>{site?.name ?? siteId}</Link> : siteId}</dd>
      <dt>{text.page}</dt>
      <dd>
        {published ? (
          <>
            {published.url ? <NewTab href={published.url}>{published.path}</NewTab> : published.path}
            {hasSite && (
              <>
                {' '}
                · <Link href={taskPath(siteId, published.taskId)}>{text.task}</Link>
              </>
            )}
          </>
        ) : (
          pageName(page)
        )}
      </dd>
      {!isPublished && live && live.stale.length > 0 && (
        <>
          <dt>{text.why}</dt>
          <dd>{text.isStale}</dd>
        </>
      )}
    </dl>
  );
}
