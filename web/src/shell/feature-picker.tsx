import './feature-picker.css';
import { lazy, type ReactNode, Suspense, useState } from 'react';
import { createPortal } from 'react-dom';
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

/** The menu is hidden on a narrow screen, and a modal hidden with it would leave the page inert. */
const outsideTheMenu = (dialog: ReactNode) => createPortal(<Suspense>{dialog}</Suspense>, document.body);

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
      {isOpen && outsideTheMenu(<SwitchFeature onClose={() => setOpen(false)} />)}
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
      {isOpen && outsideTheMenu(<NewFeature onClose={() => setOpen(false)} />)}
    </>
  );
}
