import { api, bodyOf } from '../../api/client';
import type { Schemas } from '../../api/types';
import { DifferenceList, useDifference } from '../../change/difference-list';
import { useItemNames } from '../../change/names';
import { useSessionScope } from '../session-scope';
import { useDecisionStrings } from './strings';

const namedAtOnce = 6;

const isWithdrawal = ({ field, pieces }: Schemas['PartChange']['fields'][number]) =>
  field === 'state' && pieces.some(({ change }) => change === 'added');

/** How what a card offers differs from the version that was last accepted. Nothing, for a first offer. */
export function SinceAccepted({ of, id }: { of: 'handoffs' | 'actions'; id: string }) {
  const text = useDecisionStrings();
  const names = useItemNames();
  const { path } = useSessionScope();
  const query = useDifference([path.project, id], (offset) =>
    bodyOf(
      api.GET(`/api/projects/{project}/sessions/{session}/${of}/{id}/difference`, {
        params: { path: { ...path, id }, query: { offset } },
      }),
    ),
  );
  const { since, items = [] } = query.data ?? {};
  if (since === undefined) return null;
  const lead = (of === 'actions' ? text.sinceApproved : text.sinceAccepted)(since);
  const differing = items.flatMap(({ key, changes }) =>
    changes.map(({ kind, name, change, fields }) => ({
      name: kind === 'whole' ? names([key]) : name,
      change: fields.some(isWithdrawal) ? ('removed' as const) : change,
    })),
  );
  if (differing.length === 0 && !query.hasNextPage)
    return (
      <small>
        {lead} {text.nothingDiffers}
      </small>
    );
  return (
    <details className="since-accepted">
      <summary>
        {lead}{' '}
        {differing.slice(0, namedAtOnce).map(({ name, change }, index) => (
          <span key={index} className="badge tone-info">
            {name} {text.changes[change]}
          </span>
        ))}
        {(differing.length > namedAtOnce || query.hasNextPage) && ' …'}
      </summary>
      <DifferenceList query={query} />
    </details>
  );
}
