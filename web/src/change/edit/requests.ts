import { keepPreviousData, skipToken, useQuery } from '@tanstack/react-query';
import { useEffect } from 'react';
import { api, bodyOf, hasCode } from '../../api/client';
import { refreshProject } from '../../api/query-client';
import type { Artifacts, Schemas } from '../../api/types';
import { useCommand } from '../../api/use-command';
import { useProjectScope } from '../../shell/project-scope';

export type Editable = Schemas['Rule'] | Schemas['Story'];
export type Edit = Schemas['RuleChange'] & Schemas['StoryChange'];

export const editableOf = (
  { rules, stories, withdrawn }: Artifacts,
  itemKey: string | undefined,
): Editable | undefined =>
  [rules, stories, withdrawn.rules, withdrawn.stories].flat().find(({ key }) => key === itemKey);

const collectionOf = (key: string) => (key.startsWith('BR-') ? 'rules' : 'stories');

export const previewEdit = (project: string, key: string, body: Edit, signal?: AbortSignal) =>
  bodyOf(
    api.POST(`/api/projects/{project}/${collectionOf(key)}/{key}/preview`, {
      params: { path: { project, key } },
      body,
      signal,
    }),
  );

/** The stream may be late, and this refusal is proof that there is a newer version to show. */
function useCatchingUp(error: unknown): void {
  const { id } = useProjectScope().project;
  useEffect(() => {
    if (hasCode(error, 'stale_version')) void refreshProject(id);
  }, [error, id]);
}

export function useSaveEdit(key: string, onSaved?: () => void) {
  const { id: project } = useProjectScope().project;
  const save = useCommand(
    (headers, body: Edit) =>
      api.PATCH(`/api/projects/{project}/${collectionOf(key)}/{key}`, {
        headers,
        params: { path: { project, key } },
        body,
      }),
    onSaved,
  );
  useCatchingUp(save.error);
  return save;
}

const typingPauseMs = 250;

/** What an edit would touch. While the person types, the last answer stands for as long as the same fields differ. */
export function usePreview(key: string, edit: Edit | undefined) {
  const { id: project } = useProjectScope().project;
  const fields = Object.keys(edit ?? {}).join();
  const { data, error } = useQuery({
    queryKey: ['preview', project, key, edit],
    queryFn: edit
      ? async ({ signal }) => {
          // A further keystroke aborts this one before it is sent.
          await new Promise((resolve) => setTimeout(resolve, typingPauseMs));
          return { fields, impact: await previewEdit(project, key, edit, signal) };
        }
      : skipToken,
    placeholderData: keepPreviousData,
    // Asked again after saving, it would be refused as out of date.
    staleTime: 'static',
    gcTime: 0,
  });
  useCatchingUp(error);
  return { impact: data?.fields === fields ? data.impact : undefined, error };
}
