import { useEffect, useRef } from 'react';
import { Icon } from '../../ui/icon';
import { usePrototypeStrings } from './strings';
import type { Prototype, Walk } from './use-walk';

export function JourneyList({ prototype, walk }: { prototype: Prototype; walk: Walk }) {
  const text = usePrototypeStrings();
  if (prototype.jornadas.length === 0) return null;
  return (
    <section className="stack gap-1">
      <h2 className="eyebrow">{text.journeys}</h2>
      <div className="journey-list">
        {prototype.jornadas.map((journey, index) => (
          <button
            key={journey.title}
            aria-current={journey === walk.journey}
            onClick={() => walk.start(index + 1)}
          >
            <span className="stack gap-0 grow">
              {journey.title}
              <small>
                {journey.persona} · {text.stepCount(journey.steps.length)}
              </small>
            </span>
            <Icon name="arrow-right" />
          </button>
        ))}
      </div>
    </section>
  );
}

/** Says what the persona does on the screen shown, and moves along the journey. */
export function JourneyBar({ walk }: { walk: Walk }) {
  const text = usePrototypeStrings();
  const { journey, step, stepNumber, screen } = walk;
  const forward = useRef<HTMLButtonElement>(null);
  useEffect(() => forward.current?.focus(), [journey?.title]);
  if (!journey || !step) return null;

  const hasStrayed = screen?.id !== step.screen;
  const isLast = stepNumber === journey.steps.length;
  const [label, onForward] = hasStrayed
    ? [text.backToStep, () => walk.toStep(stepNumber)]
    : isLast
      ? [text.finish, walk.leave]
      : [text.next, () => walk.toStep(stepNumber + 1)];

  return (
    <section className="journey-bar" aria-label={journey.title}>
      <div className="journey-step" role="status">
        <small>
          {text.stepOf(stepNumber, journey.steps.length)} · {journey.title} · {journey.persona}
        </small>
        <p>{hasStrayed ? text.strayed : step.action}</p>
      </div>
      <div className="row gap-2">
        <button
          className="btn btn-small"
          aria-label={text.previous}
          aria-disabled={stepNumber === 1}
          onClick={() => stepNumber > 1 && walk.toStep(stepNumber - 1)}
        >
          <Icon name="arrow-left" />
        </button>
        <button ref={forward} className="btn btn-small btn-primary" onClick={onForward}>
          {label}
        </button>
        <button className="btn btn-small btn-ghost" aria-label={text.leave} onClick={walk.leave}>
          <Icon name="close" />
        </button>
      </div>
    </section>
  );
}
