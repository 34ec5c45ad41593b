import type { Team } from '../api/types';
import { lookUp } from '../i18n/strings';
import { useProjectScope } from '../shell/project-scope';
import { Icon } from '../ui/icon';
import { useTeamStrings } from './strings';

export function Gates({ team }: { team: Team }) {
  const text = useTeamStrings();
  const { feature } = useProjectScope();
  return (
    <section className="stack gap-3">
      <h2>{text.gates}</h2>
      <div className="grid-2">
        {team.gates.map(({ id, severity, description }) => {
          const isPassed = feature.gates.some((gate) => gate.id === id && gate.passed);
          const tone = isPassed ? 'tone-success' : severity === 'warning' ? 'tone-warning' : 'tone-neutral';
          return (
            <article key={id} className="card row align-start">
              <span className={`tile ${tone}`}>
                <Icon name={isPassed ? 'check' : severity === 'warning' ? 'alert' : 'lock'} />
              </span>
              <div className="grow">
                <div className="spread wrap gap-1">
                  <h3 className="item-title">{lookUp(text.gateNames, id) ?? description}</h3>
                  <span className={`badge ${tone}`}>{isPassed ? text.passed : text.notPassed}</span>
                </div>
                <p className="muted small">{text.severities[severity]}</p>
              </div>
            </article>
          );
        })}
      </div>
    </section>
  );
}
