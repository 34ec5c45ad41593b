import { api } from '../../api/client';
import type { Schemas } from '../../api/types';
import { useCommand } from '../../api/use-command';
import { useAddress } from '../../artifacts/shared/address';

/** Queues a brief, and returns the queue to its newest tasks, where that brief is. */
export function useQueueBrief(site: string, onQueued?: () => void) {
  const address = useAddress();
  return useCommand(
    (headers, body: Schemas['NewBrief']) =>
      api.POST('/api/sites/{site}/tasks', { headers, params: { path: { site } }, body }),
    () => {
      onQueued?.();
      if (address.get('before')) address.go({ before: undefined });
      // On a narrow screen the queue lies below the form.
      document.querySelector('.task')?.scrollIntoView({ block: 'nearest' });
    },
  );
}
