import { useLocation } from 'wouter';
import { api } from '../api/client';
import { useCommand } from '../api/use-command';

export function useStartExample() {
  const [, navigate] = useLocation();
  return useCommand(
    (headers) => api.POST('/api/example', { headers }),
    ({ id }) => navigate(`/projects/${id}`),
  );
}
