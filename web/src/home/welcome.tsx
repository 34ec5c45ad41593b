import { Link } from 'wouter';
import { useTeam } from '../api/queries';
import type { Team } from '../api/types';
import { lookUp } from '../i18n/strings';
import { ModelKey } from '../settings/model-key';
import { AgentAvatar, useAgentName } from '../ui/agent';
import { Icon } from '../ui/icon';
import { Loaded, Refusal } from '../ui/states';
import { useCommonStrings } from '../ui/strings';
import { useHomeStrings } from './strings';
import { useStartExample } from './use-start-example';

/** What a new install opens on. */
export function Welcome() {
  const text = useHomeStrings();
  const query = useTeam();
  return (
    <Loaded query={query}>
      {(team) => (
        <>
          <header className="hero welcome-hero">
            <h1 className="display">{text.welcome}</h1>
            <p className="lead">{text.welcomeLead}</p>
          </header>
          <div className="grid-2 gap-4">
            <ExampleOffer isFirstChoice={!team.modelConfigured} />
            <OwnIdeaOffer team={team} />
          </div>
          <Roster team={team} />
        </>
      )}
    </Loaded>
  );
}

function ExampleOffer({ isFirstChoice }: { isFirstChoice: boolean }) {
  const text = useHomeStrings();
  const example = useStartExample();
  return (
    <section className="card stack gap-3 welcome-offer">
      <span className="tile">
        <Icon name="bike" />
      </span>
      <h2>{text.exampleTitle}</h2>
      <p className="muted">{text.exampleHint}</p>
      <Refusal error={example.error} />
      <button
        className={isFirstChoice ? 'btn btn-primary' : 'btn'}
        disabled={example.isPending}
        onClick={() => example.mutate()}
      >
        {text.startExample}
        <Icon name="arrow-right" />
      </button>
    </section>
  );
}

function OwnIdeaOffer({ team }: { team: Team }) {
  const text = useHomeStrings();
  return (
    <section className="card stack gap-3 welcome-offer">
      <span className="tile tone-warning">
        <Icon name="bulb" />
      </span>
      <h2>{text.ownTitle}</h2>
      <p className="muted">{team.modelConfigured ? text.ownHint : text.noModel}</p>
      {team.modelConfigured ? (
        <Link className="btn btn-primary" href="/new">
          <Icon name="plus" />
          {text.newProject}
        </Link>
      ) : (
        <ModelKey team={team} />
      )}
    </section>
  );
}

function Roster({ team }: { team: Team }) {
  const { agents } = useCommonStrings();
  const nameOf = useAgentName();
  return (
    <ol className="grid gap-4 welcome-roster">
      {team.agents.map(({ id, job }) => (
        <li key={id}>
          <AgentAvatar agent={id} />
          <div className="stack gap-0">
            <strong className="small">{nameOf(id)}</strong>
            <small>{lookUp(agents, id)?.job ?? job}</small>
          </div>
        </li>
      ))}
    </ol>
  );
}
