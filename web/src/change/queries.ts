import { useQuery } from '@tanstack/react-query';
import { api, bodyOf } from '../api/client';
import { projectKey } from '../api/query-client';
import { useProjectScope } from '../shell/project-scope';
import { graphOf } from './graph';

function useFeatureRequest(name: string) {
  const { project, feature } = useProjectScope();
  return {
    queryKey: projectKey(project.id, name, feature.id),
    params: { path: { project: project.id }, query: { featureId: feature.id } },
  };
}

export function useTrace() {
  const { queryKey, params } = useFeatureRequest('trace');
  return useQuery({
    queryKey,
    queryFn: () => bodyOf(api.GET('/api/projects/{project}/trace', { params })),
    select: graphOf,
    // Every row of a list reads it, and the project's stream already keeps it fresh.
    staleTime: Infinity,
  });
}

export function useChanges() {
  const { queryKey, params } = useFeatureRequest('changes');
  return useQuery({
    queryKey,
    queryFn: () => bodyOf(api.GET('/api/projects/{project}/changes', { params })),
  });
}
