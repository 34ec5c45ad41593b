import { useQuery } from '@tanstack/react-query';
import { api, bodyOf } from '../api/client';
import type { Schemas } from '../api/types';
import { useCommand } from '../api/use-command';

export type Site = Schemas['Site'];
export type Task = Schemas['TaskList']['tasks'][number];
export type Upload = Schemas['Upload'];

export const sitePath = (site: string) => `/sites/${site}`;
export const taskPath = (site: string, id: string) => `${sitePath(site)}/tasks/${id}`;
export const fileUrl = (site: string, name: string) => `/api/sites/${site}/files/${name}`;

export const isOnQueue = ({ status }: Task) => status === 'queued' || status === 'running';

/** Sites have no stream. They are polled, briskly while something is about to change. */
const pollMs = (isBusy?: boolean) => (isBusy ? 1_000 : 4_000);
const tasksPerPage = 20;

export const useSites = () =>
  useQuery({
    queryKey: ['sites'],
    queryFn: async () => (await bodyOf(api.GET('/api/sites'))).sites,
    refetchInterval: pollMs(),
  });

export const useSite = (site: string) =>
  useQuery({
    queryKey: ['site', site],
    queryFn: () => bodyOf(api.GET('/api/sites/{site}', { params: { path: { site } } })),
    refetchInterval: ({ state }) => pollMs(Boolean(state.data?.onQueue)),
  });

export const useTasks = (site: string, before?: string) =>
  useQuery({
    queryKey: ['site', site, 'tasks', before],
    queryFn: () =>
      bodyOf(
        api.GET('/api/sites/{site}/tasks', {
          params: { path: { site }, query: { limit: tasksPerPage, before } },
        }),
      ),
    refetchInterval: ({ state }) => pollMs(state.data?.tasks.some(isOnQueue)),
  });

export const useTask = (site: string, id: string) =>
  useQuery({
    queryKey: ['site', site, 'task', id],
    queryFn: () => bodyOf(api.GET('/api/sites/{site}/tasks/{id}', { params: { path: { site, id } } })),
    refetchInterval: ({ state }) => pollMs(state.data && isOnQueue(state.data)),
  });

export const useFindings = (site: string) =>
  useQuery({
    queryKey: ['site', site, 'qa'],
    queryFn: () => bodyOf(api.GET('/api/sites/{site}/qa', { params: { path: { site } } })),
    refetchInterval: ({ state }) => pollMs(state.data?.checking),
  });

type TaskAction =
  | { verb: 'cancel' | 'retry' | 'revert' }
  | { verb: 'approve'; revision?: number }
  | { verb: 'revise'; instructions: string };

export const useTaskAction = (site: string, id: string, onDone?: (action: TaskAction) => void) =>
  useCommand<unknown, TaskAction>(
    (headers, action) => {
      const request = { headers, params: { path: { site, id } } };
      const task = '/api/sites/{site}/tasks/{id}';
      switch (action.verb) {
        case 'approve':
          return api.POST(`${task}/approve`, { ...request, body: { revision: action.revision } });
        case 'revise':
          return api.POST(`${task}/revise`, { ...request, body: { instructions: action.instructions } });
        default:
          return api.POST(`${task}/${action.verb}`, request);
      }
    },
    (_, action) => onDone?.(action),
  );

export const uploadImage = (site: string, file: File): Promise<Upload> =>
  bodyOf(
    api.POST('/api/sites/{site}/images', {
      params: { path: { site }, query: { name: file.name } },
      headers: { 'Content-Type': 'application/octet-stream' },
      // The API's description types a binary body as a string.
      body: '',
      bodySerializer: () => file,
    }),
  );
