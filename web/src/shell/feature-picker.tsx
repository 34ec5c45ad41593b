import './feature-picker.css';
import { lazy, Suspense, useState } from 'react';
import { countWaiting } from '../features/waiting';
import { useMayWrite } from '../people/me';
import { Icon } from '../ui/icon';
import { useProjectScope } from './project-scope';
import { useShellStrings } from './strings';
import { WaitingCount } from './waiting-count';

const SwitchFeature = lazy(async () => ({
  default: (await import('../features/switch-feature')).SwitchFeature,
}));
const NewFeature = lazy(async () => ({ default: (await import('../features/new-feature')).NewFeature }));

/** Names the feature that the pages show, and says how much waits in the others. */
export function FeaturePicker() {
  const text = useShellStrings();
  const { project, feature } = useProjectScope();
  const [isOpen, setOpen] = useState(false);
  if (project.features.length < 2) return null;
  const elsewhere = project.features
    .filter((other) => other !== feature)
    .reduce((sum, other) => sum + countWaiting(project, other), 0);
  return (
    <>
      <button
        className="btn btn-small feature-picker"
        aria-haspopup="dialog"
        title={feature.name}
        onClick={() => setOpen(true)}
      >
        <span className="visually-hidden">{text.switchFeature}</span>
        <span className="muted">#{feature.number}</span>
        <span className="grow truncate">{feature.name}</span>
        <WaitingCount count={elsewhere} label={text.waitingElsewhere} />
        <Icon name="chevron-down" />
      </button>
      <Suspense>{isOpen && <SwitchFeature onClose={() => setOpen(false)} />}</Suspense>
    </>
  );
}

export function NewFeatureItem() {
  const text = useShellStrings();
  const { project } = useProjectScope();
  const [isOpen, setOpen] = useState(false);
  if (!useMayWrite() || project.scripted) return null;
  return (
    <>
      <button className="nav-item" onClick={() => setOpen(true)}>
        <Icon name="plus" />
        {text.newFeature}
      </button>
      <Suspense>{isOpen && <NewFeature onClose={() => setOpen(false)} />}</Suspense>
    </>
  );
}
