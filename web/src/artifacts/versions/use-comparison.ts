import { useQuery } from '@tanstack/react-query';
import { api, bodyOf } from '../../api/client';
import { useProjectScope } from '../../shell/project-scope';

export function useComparison(key: string, from: number, to: number) {
  const { id: project } = useProjectScope().project;
  return useQuery({
    queryKey: ['comparison', project, key, from, to],
    queryFn: () =>
      bodyOf(
        api.GET('/api/projects/{project}/artifacts/{key}/comparison', {
          params: { path: { project, key }, query: { from, to } },
        }),
      ),
    staleTime: 'static',
  });
}
