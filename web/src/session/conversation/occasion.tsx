import { Link } from 'wouter';
import type { EventOf } from '../../api/types';
import { useActorName } from '../../audit/actor-name';
import { useItemNames } from '../../change/names';
import { useProjectScope } from '../../shell/project-scope';
import { useAgentName } from '../../ui/agent';
import { Icon } from '../../ui/icon';
import { Time } from './agent-line';
import { Foldable } from './person-message';
import { useConversationStrings } from './strings';

/** Why an agent takes a turn that nobody asked for here: it has its part of a change to apply. */
export function UpdateOccasion({ event: { payload, createdAt } }: { event: EventOf<'turn.started'> }) {
  const text = useConversationStrings();
  const { pathTo } = useProjectScope();
  const names = useItemNames();
  return (
    <article className="notice small occasion">
      <Icon name="refresh" />
      <div className="stack gap-1 grow">
        <p>
          <strong>{text.updating(useAgentName()(payload.agent))}</strong> <Time at={createdAt} />
        </p>
        <p className="muted">
          {text.updateItems(names(payload.update?.keys ?? []))}{' '}
          <Link href={pathTo('trace')}>{text.seeChange}</Link>
        </p>
      </div>
    </article>
  );
}

/** The same, where a coding agent asked. These are not the person's words, so they are in no bubble. */
export function InquiryOccasion({
  event: { id, actor, payload, createdAt },
}: {
  event: EventOf<'inquiry.opened'>;
}) {
  const text = useConversationStrings();
  const { pathTo } = useProjectScope();
  const [agentName, actorName] = [useAgentName(), useActorName()];
  return (
    <article className="notice small occasion">
      <Icon name="tool" />
      <div className="stack gap-2 grow">
        <p>
          <strong>{text.inquiry(agentName(payload.agent ?? ''), payload.task)}</strong>{' '}
          <Time at={createdAt} />
        </p>
        <blockquote className="as-typed">
          <Foldable>{payload.text}</Foldable>
        </blockquote>
        <p className="muted">
          {text.replyGoesTo(actorName(actor, payload.client))}{' '}
          <Link href={pathTo('plan/questions', { item: id })}>{text.seeQuestion}</Link>
        </p>
      </div>
    </article>
  );
}
