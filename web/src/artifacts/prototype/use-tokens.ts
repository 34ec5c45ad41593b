import { useQuery } from '@tanstack/react-query';
import { api, bodyOf } from '../../api/client';
import { projectKey } from '../../api/query-client';
import { useProjectScope } from '../../shell/project-scope';

export const tokensRoute = '/api/projects/{project}/tokens';

export function useTokens() {
  const project = useProjectScope().project.id;
  return useQuery({
    queryKey: projectKey(project, 'tokens'),
    queryFn: () => bodyOf(api.GET(tokensRoute, { params: { path: { project } } })),
  });
}
