import { join } from 'node:path';
import { unzipSync } from 'fflate';
import {
  briefRules,
  evolve,
  featureRules,
  liveItems,
  noProject,
  type Project,
  type ProjectEvent,
  releaseStories,
  rulesWithoutStory,
  screensWithoutStory,
  storiesLeftOut,
  traceOf,
} from '#domain';
import { projectSubject } from '#log';
import { callsIn } from './calls.js';
import type { Idea } from './cases/ideas.js';
import { Person } from './person.js';
import { eventsOn, failureOf, type Result, type Run, save, saveEvents } from './run.js';

export async function runIdea(run: Run, idea: Idea, folder: string): Promise<Result> {
  const { client, budgetUsd } = run;
  const create = async (path: string, body: object) =>
    (await client.json<{ id: string }>('POST', path, body)).id;
  const id = await create('/projects', { ...idea.project, budgetUsd });
  const project = `/projects/${id}`;
  const session = `${project}/sessions/${await create(`${project}/sessions`, {})}`;
  const person = new Person(client, idea, { project, session });

  async function savePack(name: string) {
    const zip = await (await client.request('GET', `${project}/export?format=markdown`)).arrayBuffer();
    for (const [file, content] of Object.entries(unzipSync(new Uint8Array(zip))))
      await save(join(folder, name), file, content);
  }
  async function play() {
    await person.reachApprovedPlan();
    await savePack('pack');
    if (idea.afterthought === undefined) return;
    await person.changeMind(idea.afterthought);
    await savePack('pack-after-change');
  }

  const failure = await failureOf(play());
  // An agent that is still at work would go on spending.
  await client.request('POST', `${session}/close`);
  const events = await eventsOn<ProjectEvent>(run, projectSubject(id));
  await saveEvents(folder, events);
  const { forms, nudges } = person.effort;
  const figures = { ...coverageOf(evolve(noProject, events)), 'Forms answered': forms, Nudges: nudges };
  return { failure, figures, ...callsIn(events) };
}

function coverageOf(project: Project): Result['figures'] {
  const [feature] = Object.values(project.features);
  if (!feature) return {};
  const share = (all: unknown[], missing: unknown[]) => `${all.length - missing.length} of ${all.length}`;
  const isQuestion = ({ kind }: { kind: string }) => kind === 'question';
  const recorded = featureRules(project, feature);
  const rules = recorded.filter((rule) => !isQuestion(rule));
  const stories = releaseStories(project, feature);
  const storiesIn = (type: 'module' | 'task') =>
    share(stories, storiesLeftOut(project, feature, liveItems(project, feature, type)));
  return {
    'Rules with a story': share(
      briefRules(project, feature).filter((rule) => !isQuestion(rule)),
      rulesWithoutStory(project, feature),
    ),
    'Screens with a story': share(
      liveItems(project, feature, 'screen'),
      screensWithoutStory(project, feature),
    ),
    'Stories with a module': storiesIn('module'),
    'Stories with a task': storiesIn('task'),
    'Stale items': traceOf(project, feature).stale.size,
    'Assumed rules': `${rules.filter(({ source }) => source === 'assumed').length} of ${rules.length}`,
    'Open questions': recorded.length - rules.length,
  };
}
