import { useQuery } from '@tanstack/react-query';
import { api, bodyOf } from './client';
import { projectKey } from './query-client';
import type { paths } from './types';

/** The list has no stream of its own. */
const projectListPollMs = 5_000;

export const teamQuery = { queryKey: ['team'], queryFn: () => bodyOf(api.GET('/api/team')) };
export const useTeam = () => useQuery(teamQuery);

export const useProjects = () =>
  useQuery({
    queryKey: ['projects'],
    queryFn: async () => (await bodyOf(api.GET('/api/projects'))).projects,
    refetchInterval: projectListPollMs,
  });

export const useProject = (project: string) =>
  useQuery({
    queryKey: projectKey(project),
    queryFn: () => bodyOf(api.GET('/api/projects/{project}', { params: { path: { project } } })),
  });

export const useSession = (project: string, session: string) =>
  useQuery({
    queryKey: projectKey(project, 'session', session),
    queryFn: () =>
      bodyOf(
        api.GET('/api/projects/{project}/sessions/{session}', { params: { path: { project, session } } }),
      ),
  });

export const useArtifacts = (project: string, featureId: string) =>
  useQuery({
    queryKey: projectKey(project, 'artifacts', featureId),
    queryFn: () =>
      bodyOf(
        api.GET('/api/projects/{project}/artifacts', { params: { path: { project }, query: { featureId } } }),
      ),
  });

export type ExportFormat = paths['/api/projects/{project}/export']['get']['parameters']['query']['format'];

export const exportUrl = (project: string, featureId: string, format: ExportFormat) =>
  `/api/projects/${project}/export?${new URLSearchParams({ format, featureId }).toString()}`;

/** Only someone who may name a codebase may list them. */
export const useCodebases = (enabled: boolean) =>
  useQuery({
    queryKey: ['codebases'],
    queryFn: async () => (await bodyOf(api.GET('/api/codebases'))).codebases,
    enabled,
  });

export const useProjectCodebase = (project: string) =>
  useQuery({
    queryKey: projectKey(project, 'codebase'),
    queryFn: () => bodyOf(api.GET('/api/projects/{project}/codebase', { params: { path: { project } } })),
  });
