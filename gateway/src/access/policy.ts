import { type Pass, reaches } from '#access';
import { type Outcome, projectNotFound, refuse, siteNotFound } from '#domain';

/**
 * What a route needs beyond the default, which is a grant to its `:project` or `:site`, as a viewer to read and as
 * a member to write. A route with neither parameter needs an owner unless it is declared here.
 */
const declared: Record<string, 'any credential' | 'a person' | 'everything'> = {
  'GET /api/me': 'any credential',
  'GET /api/names': 'any credential',
  'GET /api/team': 'any credential',
  'GET /api/openapi.json': 'any credential',
  'GET /api/projects': 'any credential',
  'GET /api/sites': 'a person',
  'POST /api/sign-out': 'a person',
  'GET /api/tokens': 'a person',
  'POST /api/tokens': 'a person',
  'DELETE /api/tokens/:id': 'a person',
  'POST /api/projects': 'everything',
  'POST /api/example': 'everything',
  'GET /api/codebases': 'everything',
};

/** Money and codebases belong to the whole install, so setting them takes a grant to everything. */
const installWide = {
  fields: ['budgetUsd', 'codebase'],
  route: /^\/api\/projects\/:project\/codebase(\/|$)/,
};

/** All that a coding agent's token may write. Answering a question, like any decision, is left to people. */
const agentWrites = /^\/api\/projects\/:project\/(questions$|tasks(?!.*\/(accept|approve)$)(\/|$))/;

/** What a request asks for. */
export interface Ask {
  /** HEAD comes as GET. */
  method: string;
  /** The router's pattern, which no spelling of an address changes. */
  route: string;
  project?: string;
  site?: string;
  fields: string[];
  /** The site that a handoff would publish to. */
  handoffSite?: string;
}

const forbidden = (detail: string) => refuse('forbidden', detail);
const notForAgents = forbidden(
  "This token is a coding agent's: it reads one project, works on its tasks and asks questions. Use a token with no scope.",
);

/** The one policy. What is not granted is answered exactly as what does not exist. */
export function judge(pass: Pass, ask: Ask, declaredSites: string[]): Outcome {
  if (pass.role === 'owner') return {};
  const { method, route, project, site, fields, handoffSite } = ask;
  const isWrite = method !== 'GET';
  const need = declared[`${method} ${route}`];
  if (need === 'any credential') return {};
  if (need === 'a person') return pass.scope ? notForAgents : {};

  const sites = () => declaredSites.filter((id) => reaches(pass, 'sites', id));
  if (project !== undefined && !reaches(pass, 'projects', project)) return projectNotFound;
  if (site !== undefined && !sites().includes(site)) return siteNotFound(sites());
  if (pass.scope && (project === undefined || (isWrite && !agentWrites.test(route)))) return notForAgents;
  // With no claim, a task is recorded as a person's own work, in any order and against any version.
  if (pass.scope && route.endsWith('/tasks/:key/done') && !fields.includes('claimId'))
    return forbidden('A coding agent finishes only a task that it has claimed. Give the claimId.');
  if (!need && project === undefined && site === undefined) return forbidden('Only an owner may do this.');
  if (isWrite && pass.role === 'viewer')
    return forbidden('A viewer only reads. Ask an owner to make you a member.');
  if (pass.grants.everything) return {};

  const setsInstallWide =
    installWide.route.test(route) || installWide.fields.some((name) => fields.includes(name));
  if (need === 'everything' || (isWrite && setsInstallWide))
    return forbidden(
      'New projects, budgets and codebases are for people who are granted everything. Ask an owner.',
    );
  if (handoffSite !== undefined && !sites().includes(handoffSite))
    return forbidden(
      'A handoff to the web designer needs a grant to its site, and you have none by that id. Ask an owner.',
    );
  return {};
}

/** For the client, which shows no control that would be refused. */
export function abilitiesOf(pass: Pass) {
  const [project = ''] = pass.grants.projects;
  const may = (method: string, route: string, ask: Partial<Ask> = {}) =>
    !judge(pass, { method, route, fields: [], ...ask }, []).refusal;
  return {
    write: pass.role !== 'viewer' && !pass.scope,
    createProjects: may('POST', '/api/projects'),
    setBudgets: may('PATCH', '/api/projects/:project', { project, fields: ['budgetUsd'] }),
    nameCodebases: may('PUT', '/api/projects/:project/codebase', { project }),
    setModelKey: may('PUT', '/api/model-key'),
    managePeople: may('POST', '/api/invitations'),
  };
}
