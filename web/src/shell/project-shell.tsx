import { lazy, useEffect, useMemo, useState } from 'react';
import { Redirect, Route, Switch, useRoute, useSearchParams } from 'wouter';
import { hasCode } from '../api/client';
import { useProject } from '../api/queries';
import type { Project } from '../api/types';
import { ChangeNotice } from '../change/change-notice';
import { createEventStore } from '../events/event-store';
import { Loaded } from '../ui/states';
import { NotFound } from './dead-ends';
import { Frame, HomeFrame } from './frame';
import { ProjectContext, type ProjectScope, useProjectLog } from './project-scope';
import { Sidebar } from './sidebar';
import { useShellStrings } from './strings';

const SessionRoutes = lazy(() => import('../session/routes'));
const ArtifactRoutes = lazy(() => import('../artifacts/routes'));

export function ProjectShell({ projectId }: { projectId: string }) {
  const query = useProject(projectId);
  if (query.data) return <OpenProject project={query.data} />;
  return (
    <HomeFrame>
      {hasCode(query.error, 'project_not_found') ? (
        <NotFound />
      ) : (
        <div className="page">
          <Loaded query={query}>{() => null}</Loaded>
        </div>
      )}
    </HomeFrame>
  );
}

function OpenProject({ project }: { project: Project }) {
  const scope = useScopeOf(project);
  const [search] = useSearchParams();
  if (!scope) {
    return (
      <HomeFrame>
        <NotFound />
      </HomeFrame>
    );
  }
  return (
    <ProjectContext value={scope}>
      <Frame className="project-frame" navigation={<Sidebar />}>
        <ConnectionNotice />
        <ChangeNotice />
        <Switch>
          {project.features.length > 1 && !search.has('feature') && (
            <Route path="/projects/:project">
              <Redirect to={`/projects/${project.id}/features`} replace />
            </Route>
          )}
          <Route path={/^\/projects\/[^/]+(\/|\/sessions\/.*)?$/}>
            <SessionRoutes />
          </Route>
          <Route>
            <ArtifactRoutes key={scope.feature.id} />
          </Route>
        </Switch>
      </Frame>
    </ProjectContext>
  );
}

function useScopeOf(project: Project): ProjectScope | undefined {
  const [eventStore] = useState(() => createEventStore(project.id));
  useEffect(() => eventStore.follow(), [eventStore]);

  const [search] = useSearchParams();
  const [, route] = useRoute('/projects/:project/sessions/:session');
  const featureId =
    project.sessions.find(({ id }) => id === route?.session)?.featureId ?? search.get('feature');

  return useMemo(() => {
    const feature = project.features.find(({ id }) => featureId === null || id === featureId);
    if (!feature) return undefined;
    const pathTo: ProjectScope['pathTo'] = (page, query) => {
      const parameters = new URLSearchParams(query);
      if (project.features.length > 1) parameters.set('feature', feature.id);
      return `/projects/${project.id}${page && `/${page}`}${parameters.size > 0 ? '?' : ''}${parameters.toString()}`;
    };
    return { project, feature, pathTo, eventStore };
  }, [project, featureId, eventStore]);
}

function ConnectionNotice() {
  const isLost = useProjectLog((log) => log.error !== undefined);
  const text = useShellStrings();
  return <div role="status">{isLost && <p className="connection-notice">{text.reconnecting}</p>}</div>;
}
