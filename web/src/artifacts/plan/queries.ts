import { useQuery } from '@tanstack/react-query';
import { api, bodyOf } from '../../api/client';
import { projectKey } from '../../api/query-client';
import type { Schemas } from '../../api/types';
import { useProjectScope } from '../../shell/project-scope';

export type Task = Schemas['PlanTask'];
export type Question = Schemas['Question'];

const soonestMs = 1_000;

/** A claim's expiry makes no event, so the tasks are read again when the first one is due, by the server's clock. */
export function useTasks() {
  const { project, feature } = useProjectScope();
  return useQuery({
    queryKey: projectKey(project.id, 'tasks', feature.id),
    async queryFn() {
      const reply = api.GET('/api/projects/{project}/tasks', {
        params: { path: { project: project.id }, query: { featureId: feature.id } },
      });
      const list = await bodyOf(reply);
      const now = new Date((await reply).response.headers.get('date') ?? Date.now()).getTime();
      const left = list.tasks.flatMap(({ claim }) => (claim ? Date.parse(claim.expiresAt) - now : []));
      return { ...list, nextExpiryMs: left.length > 0 && Math.max(Math.min(...left), soonestMs) };
    },
    refetchInterval: ({ state }) => state.data?.nextExpiryMs ?? false,
  });
}

export function useQuestions() {
  const { project, feature } = useProjectScope();
  return useQuery({
    queryKey: projectKey(project.id, 'questions', feature.id),
    async queryFn() {
      const params = { path: { project: project.id }, query: { featureId: feature.id } };
      return (await bodyOf(api.GET('/api/projects/{project}/questions', { params }))).questions;
    },
  });
}
