import { api, bodyOf } from '../../api/client';
import type { Schemas } from '../../api/types';
import { DifferenceList, useDifference } from '../../change/difference-list';
import { isNumbered } from '../../change/names';
import { useChangeStrings } from '../../change/strings';
import { useSessionScope } from '../session-scope';
import { useDecisionStrings } from './strings';

export interface Offer {
  of: 'handoffs' | 'actions';
  id: string;
}

const namedAtOnce = 6;

const isWithdrawal = ({ field, pieces }: Schemas['PartChange']['fields'][number]) =>
  field === 'state' && pieces.some(({ change }) => change === 'added');

/** How what a card offers differs from the version that was last accepted. */
export default function OfferDifference({ of, id }: Offer) {
  const text = useDecisionStrings();
  const { types } = useChangeStrings();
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
  const differing = items.flatMap(({ key, type, changes }) =>
    changes.map(({ kind, name, change, fields }) => ({
      name: kind !== 'whole' ? name : isNumbered(key) ? key : types[type],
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
