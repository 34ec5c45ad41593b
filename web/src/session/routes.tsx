import './session.css';
import { Redirect, Route, Switch } from 'wouter';
import { useOpenSession } from '../api/use-open-session';
import { useMayWrite } from '../people/me';
import { NotFound } from '../shell/dead-ends';
import { sessionPath, useProjectScope } from '../shell/project-scope';
import { Empty, Refusal } from '../ui/states';
import { SessionPage } from './session-page';
import { useSessionStrings } from './strings';

export default function SessionRoutes() {
  return (
    <Switch>
      <Route path="/projects/:project/sessions/:session">
        {({ session }) => <SessionPage key={session} sessionId={session} />}
      </Route>
      <Route path="/projects/:project" component={CurrentSession} />
      <Route component={NotFound} />
    </Switch>
  );
}

function CurrentSession() {
  const text = useSessionStrings();
  const { project, feature } = useProjectScope();
  const open = useOpenSession();
  const mayWrite = useMayWrite();
  const sessions = project.sessions.filter(({ featureId }) => featureId === feature.id);
  const current = sessions.findLast(({ closed }) => !closed) ?? sessions.at(-1);
  if (current) return <Redirect to={sessionPath(project.id, current.id)} replace />;

  const start = mayWrite && (
    <button
      className="btn btn-primary"
      disabled={open.isPending}
      onClick={() => open.mutate({ project: project.id, featureId: feature.id })}
    >
      {text.start}
    </button>
  );
  return (
    <div className="page page-medium">
      <h1>{feature.name}</h1>
      <Empty icon="message" title={text.noSession} action={start}>
        {text.noSessionHint}
      </Empty>
      <Refusal error={open.error} />
    </div>
  );
}
