import { Route, Switch } from 'wouter';
import { AuditPage } from '../audit/audit-page';
import { TracePage } from '../change/trace/trace-page';
import { FeaturesPage } from '../features/features-page';
import { NotFound } from '../shell/dead-ends';
import { TeamPage } from '../team/team-page';
import { ArchitecturePage } from './architecture/architecture-page';
import { BacklogPage } from './backlog/backlog-page';
import { BriefPage } from './brief/brief-page';
import { DecisionsPage } from './decisions/decisions-page';
import { HandoverPage } from './plan/handover-page';
import { PlanPage } from './plan/plan-page';
import { QuestionsPage } from './plan/questions-page';
import { PrototypePage } from './prototype/prototype-page';
import { VersionsPage } from './versions/versions-page';
import './shared/shared.css';

/** Every page of a project but its conversation. */
export default function ArtifactRoutes() {
  return (
    <Switch>
      <Route path="/projects/:project/brief" component={BriefPage} />
      <Route path="/projects/:project/backlog" component={BacklogPage} />
      <Route path="/projects/:project/prototype" component={PrototypePage} />
      <Route path="/projects/:project/architecture" component={ArchitecturePage} />
      <Route path="/projects/:project/decisions" component={DecisionsPage} />
      <Route path="/projects/:project/plan" component={PlanPage} />
      <Route path="/projects/:project/plan/questions" component={QuestionsPage} />
      <Route path="/projects/:project/plan/agent" component={HandoverPage} />
      <Route path="/projects/:project/trace" component={TracePage} />
      <Route path="/projects/:project/features" component={FeaturesPage} />
      <Route path="/projects/:project/team" component={TeamPage} />
      <Route path="/projects/:project/audit" component={AuditPage} />
      <Route path="/projects/:project/:page/versions/:key">
        {({ key }) => <VersionsPage key={key} itemKey={key} />}
      </Route>
      <Route component={NotFound} />
    </Switch>
  );
}
