import { type ReactNode, useMemo } from 'react';
import { Link } from 'wouter';
import { useArtifacts } from '../../api/queries';
import type { Artifacts } from '../../api/types';
import { EditDialogs } from '../../change/edit/edit-dialogs';
import { ExportButton } from '../../change/exports/export-button';
import { useProjectScope } from '../../shell/project-scope';
import { useShellStrings } from '../../shell/strings';
import { lookOf, useAgentName } from '../../ui/agent';
import { ScriptedBadge } from '../../ui/badges';
import { Icon } from '../../ui/icon';
import { Empty, Loaded } from '../../ui/states';
import { useAddress } from './address';
import { CatalogueContext, catalogueOf, useCatalogue } from './catalogue';
import { useItemPaths } from './item-paths';
import { useArtifactStrings } from './strings';

export function PageHeader({ title, children }: { title: string; children?: ReactNode }) {
  const { project } = useProjectScope();
  return (
    <header className="page-header artifact-header">
      <div className="row wrap">
        <h1>{title}</h1>
        {project.scripted && <ScriptedBadge />}
      </div>
      {children && <div className="row wrap gap-2">{children}</div>}
    </header>
  );
}

interface Props {
  page: keyof ReturnType<typeof useArtifactStrings>['empty'];
  /** The agent that makes what the page shows. */
  agent: string;
  wide?: boolean;
  actions?: (artifacts: Artifacts) => ReactNode;
  /** Gives nothing while there is nothing to show. */
  children: (artifacts: Artifacts) => ReactNode;
}

/** What the pages of a feature's artifacts share: the heading, and the loading, failed and empty states. */
export function ArtifactPage({ page, agent, wide, actions, children }: Props) {
  const { project, feature } = useProjectScope();
  const query = useArtifacts(project.id, feature.id);
  const catalogue = useMemo(() => query.data && catalogueOf(query.data), [query.data]);
  return (
    <div className={`page artifact-page ${wide ? '' : 'page-medium'}`}>
      <PageHeader title={useShellStrings().pages[page]}>
        {query.data && (
          <>
            {actions?.(query.data)}
            {query.data.rules.length > 0 && <ExportButton />}
          </>
        )}
      </PageHeader>
      <Loaded query={query}>
        {(artifacts) => (
          <CatalogueContext value={catalogue}>
            <AbsentItem />
            {children(artifacts) ?? <StillToCome page={page} agent={agent} />}
          </CatalogueContext>
        )}
      </Loaded>
      <EditDialogs />
    </div>
  );
}

function StillToCome({ page, agent }: Pick<Props, 'page' | 'agent'>) {
  const text = useArtifactStrings();
  const { project, pathTo } = useProjectScope();
  const name = useAgentName()(agent);
  const action = (
    <Link className="btn" href={pathTo('')}>
      {text.toConversation}
    </Link>
  );
  return (
    <Empty {...lookOf(agent)} title={text.empty[page].title} action={action}>
      {project.workingAgents.includes(agent) ? text.atWork(name) : text.empty[page].hint}
    </Empty>
  );
}

/** A link may outlive the item that it names. */
function AbsentItem() {
  const text = useArtifactStrings();
  const key = useAddress().get('item');
  const { titleOf } = useCatalogue();
  const { versionsPath } = useItemPaths();
  if (key === undefined || titleOf(key) !== undefined) return null;
  return (
    <div className="notice small">
      <Icon name="info" />
      <p className="grow">
        {text.absent(key)}{' '}
        {/^(BR|EP|ST|ADR)-\d+$/.test(key) && <Link href={versionsPath(key)}>{text.seeVersions}</Link>}
      </p>
    </div>
  );
}
