import { Component, type ReactNode } from 'react';
import { Link, Redirect } from 'wouter';
import { useTeam } from '../api/queries';
import { usePeopleStrings } from '../people/strings';
import { Icon } from '../ui/icon';
import { useTitle } from '../ui/use-title';
import { useShellStrings } from './strings';

export function DeadEnd({
  icon,
  title,
  hint,
  children,
}: Record<'icon' | 'title' | 'hint', string> & { children?: ReactNode }) {
  useTitle(title);
  return (
    <div className="page page-narrow dead-end">
      <span className="tile tile-large">
        <Icon name={icon} />
      </span>
      <h1>{title}</h1>
      <p className="muted">{hint}</p>
      {children}
    </div>
  );
}

export function NotFound() {
  const text = useShellStrings();
  return (
    <DeadEnd icon="search" title={text.notFound} hint={text.notFoundHint}>
      <Link className="btn" href="/">
        {text.allProjects}
      </Link>
    </DeadEnd>
  );
}

export function SignedOut({ byExpiredLink }: { byExpiredLink: boolean }) {
  const text = useShellStrings();
  const [title, hint] = byExpiredLink
    ? [text.linkExpired, text.linkExpiredHint]
    : [text.signedOut, text.signedOutHint];
  return (
    <DeadEnd icon={byExpiredLink ? 'clock' : 'lock'} title={title} hint={hint}>
      <pre>mutirao link</pre>
      <small>
        {text.fromClone} <code>npx mutirao link</code>
      </small>
      <p>{usePeopleStrings().askAnOwner}</p>
    </DeadEnd>
  );
}

/** Someone who opens their link a second time is still signed in, and has no need to hear that it is spent. */
export const ExpiredLink = () => (useTeam().isPending ? null : <Redirect to="/" replace />);

function Crashed() {
  const text = useShellStrings();
  return (
    <DeadEnd icon="alert" title={text.crashed} hint={text.crashedHint}>
      <button className="btn" onClick={() => location.reload()}>
        {text.reload}
      </button>
    </DeadEnd>
  );
}

/** Catches a fault in rendering, and a part of the client that could not be fetched. */
export class CrashBoundary extends Component<{ children: ReactNode }> {
  override state = { hasCrashed: false };

  static getDerivedStateFromError = () => ({ hasCrashed: true });

  override render() {
    return this.state.hasCrashed ? <Crashed /> : this.props.children;
  }
}
