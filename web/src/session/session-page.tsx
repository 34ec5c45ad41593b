import { useMemo } from 'react';
import { Link, useLocation, useSearchParams } from 'wouter';
import { hasCode } from '../api/client';
import { useArtifacts, useSession } from '../api/queries';
import type { Session } from '../api/types';
import { useOpenSession } from '../api/use-open-session';
import { EditDialogs } from '../change/edit/edit-dialogs';
import { useMayWrite } from '../people/me';
import { NotFound } from '../shell/dead-ends';
import { useProjectLog, useProjectScope } from '../shell/project-scope';
import { Failed, Loading, Refusal } from '../ui/states';
import { Composer } from './composer/composer';
import { ExampleGuide } from './composer/example-guide';
import { useRecipient } from './composer/use-recipient';
import { AtWork } from './conversation/at-work';
import { Conversation } from './conversation/conversation';
import { Readiness } from './rules/readiness';
import { RulesPanel } from './rules/rules-panel';
import { SessionHeader } from './session-header';
import { productOwner, SessionContext } from './session-scope';
import { useSessionStrings } from './strings';

export function SessionPage({ sessionId }: { sessionId: string }) {
  const query = useSession(useProjectScope().project.id, sessionId);
  const isLoaded = useProjectLog((log) => log.isLoaded);
  const logError = useProjectLog((log) => log.error);

  if (query.data && isLoaded) return <OpenSession session={query.data} />;
  if (hasCode(query.error, 'session_not_found')) return <NotFound />;
  const error = query.error ?? logError;
  return (
    <div className="page page-medium">
      {error ? <Failed error={error} onRetry={() => void query.refetch()} /> : <Loading />}
    </div>
  );
}

function OpenSession({ session }: { session: Session }) {
  const text = useSessionStrings();
  const { project, feature } = useProjectScope();
  const scope = useMemo(
    () => ({ session, path: { project: project.id, session: session.id } }),
    [session, project.id],
  );
  const mayWrite = useMayWrite();
  const recipient = useRecipient(session);
  const artifacts = useArtifacts(project.id, feature.id);
  const [path, navigate] = useLocation();
  const [search] = useSearchParams();
  // Where there is no room for both, one of the two panes shows.
  const pane = search.get('pane') === 'rules' ? 'rules' : 'conversation';

  function onValidated() {
    recipient.choose(productOwner);
    navigate(path, { replace: true });
  }

  return (
    <SessionContext value={scope}>
      <div className="session" data-pane={pane}>
        <SessionHeader>
          <nav className="tabs session-panes" aria-label={text.panes}>
            <Link href={path} replace aria-current={pane === 'conversation' ? 'page' : undefined}>
              {text.conversation}
            </Link>
            <Link href={`${path}?pane=rules`} replace aria-current={pane === 'rules' ? 'page' : undefined}>
              {text.rules} <span className="badge">{artifacts.data?.rules.length ?? 0}</span>
            </Link>
          </nav>
        </SessionHeader>
        <div className="session-talk">
          <Conversation />
          <div className="session-column session-foot">
            <AtWork />
            {session.closed ? (
              <ClosedNotice />
            ) : project.scripted ? (
              <ExampleGuide />
            ) : (
              <Composer recipient={recipient} />
            )}
          </div>
        </div>
        <RulesPanel artifacts={artifacts} />
        {mayWrite && <Readiness onValidated={onValidated} />}
      </div>
      <EditDialogs />
    </SessionContext>
  );
}

function ClosedNotice() {
  const text = useSessionStrings();
  const { project, feature } = useProjectScope();
  const open = useOpenSession();
  const mayWrite = useMayWrite();
  return (
    <>
      <Refusal error={open.error} />
      <div className="card spread wrap">
        <p className="muted">{text.closed}</p>
        {mayWrite && (
          <button
            className="btn btn-small"
            disabled={open.isPending}
            onClick={() => open.mutate({ project: project.id, featureId: feature.id })}
          >
            {text.newSession}
          </button>
        )}
      </div>
    </>
  );
}
