import { api } from '../../api/client';
import type { Schemas } from '../../api/types';
import { useCommand } from '../../api/use-command';
import { useSessionScope } from '../session-scope';

type Message = Schemas['NewMessage'];

export function useSendMessage(onSent?: (message: Message) => void) {
  const { path } = useSessionScope();
  return useCommand(
    (headers, { agent, ...body }: Message & { agent: string }) =>
      api.POST('/api/projects/{project}/sessions/{session}/agents/{agent}/messages', {
        headers,
        params: { path: { ...path, agent } },
        body,
      }),
    (_, message) => onSent?.(message),
  );
}
