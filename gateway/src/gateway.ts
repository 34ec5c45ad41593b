import { projectFold, type ServiceDefinition, siteFold } from '#service';
import { accessControllers, accessProviders } from './access/parts.js';
import { ArtifactsController } from './artifacts/artifacts.controller.js';
import { CommentsController } from './artifacts/comments.controller.js';
import { VersionsController } from './artifacts/versions.controller.js';
import { Versions } from './artifacts/versions.js';
import { ChangesController } from './change/changes.controller.js';
import { DifferencesController } from './change/differences.controller.js';
import { Differences } from './change/differences.js';
import { EditsController } from './change/edits.controller.js';
import { CodebasesController } from './codebases/codebases.controller.js';
import { Codebases } from './codebases/codebases.js';
import { TokensController } from './design/tokens.controller.js';
import { EventsController } from './events/events.controller.js';
import { History } from './events/history.js';
import { Streams } from './events/streams.js';
import { ExportsController } from './exports/exports.controller.js';
import { PlanTasksController } from './progress/plan-tasks.controller.js';
import { QuestionsController } from './progress/questions.controller.js';
import { ProjectReader } from './projects/project-reader.js';
import { ProjectWriter } from './projects/project-writer.js';
import { ProjectsController } from './projects/projects.controller.js';
import { readModel } from './projects/read-model.js';
import { DecisionsController } from './sessions/decisions.controller.js';
import { Services } from './sessions/services.js';
import { SessionsController } from './sessions/sessions.controller.js';
import { FilesController } from './sites/files.controller.js';
import { SiteReader } from './sites/site-reader.js';
import { SitesController } from './sites/sites.controller.js';
import { TasksController } from './sites/tasks.controller.js';
import { ModelKeyController } from './system/model-key.controller.js';
import { ApiDescription, SystemController } from './system/system.controller.js';

export const gateway: ServiceDefinition = {
  name: 'gateway',
  fold: projectFold,
  siteFold,
  readModel,
  controllers: [
    SystemController,
    ModelKeyController,
    ...accessControllers,
    ProjectsController,
    SessionsController,
    DecisionsController,
    ArtifactsController,
    VersionsController,
    CommentsController,
    ChangesController,
    DifferencesController,
    EditsController,
    PlanTasksController,
    QuestionsController,
    CodebasesController,
    TokensController,
    EventsController,
    ExportsController,
    SitesController,
    TasksController,
    FilesController,
  ],
  providers: [
    ...accessProviders,
    ApiDescription,
    Differences,
    Codebases,
    History,
    ProjectReader,
    ProjectWriter,
    Services,
    SiteReader,
    Streams,
    Versions,
  ],
};
