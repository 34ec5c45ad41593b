import { api } from '../../api/client';
import { useCommand } from '../../api/use-command';
import { useSessionScope } from '../session-scope';

export function useSendMessage(onSent?: (text: string) => void) {
  const { path } = useSessionScope();
  return useCommand(
    (headers, { agent, text }: { agent: string; text: string }) =>
      api.POST('/api/projects/{project}/sessions/{session}/agents/{agent}/messages', {
        headers,
        params: { path: { ...path, agent } },
        body: { text },
      }),
    (_, { text }) => onSent?.(text),
  );
}
