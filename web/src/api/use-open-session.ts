import { useLocation } from 'wouter';
import { sessionPath } from '../shell/project-scope';
import { api } from './client';
import { useCommand } from './use-command';

/** Opens a session, and goes to it. */
export function useOpenSession() {
  const [, navigate] = useLocation();
  return useCommand(
    (headers, { project, featureId }: { project: string; featureId?: string }) =>
      api.POST('/api/projects/{project}/sessions', {
        headers,
        params: { path: { project } },
        body: { featureId },
      }),
    ({ id }, { project }) => navigate(sessionPath(project, id)),
  );
}
