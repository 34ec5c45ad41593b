import { everything, type Pass } from '#access';
import { type Ask, judge } from './policy.js';

const member: Pass = {
  personId: 'a',
  role: 'member',
  grants: { everything: false, projects: ['p'], sites: ['gone'] },
};
const agent: Pass = { ...member, scope: { project: 'p' } };
const P = '/api/projects/:project';

// The routes that exist are in test/stack/routes.spec.ts. These are what a new one gets.
it.each<[string, Pass, Partial<Ask>, string | undefined]>([
  [
    'with no parameter is for owners',
    { ...member, grants: everything },
    { method: 'GET', route: '/api/new' },
    'forbidden',
  ],
  ['under a project is for its members', member, { route: `${P}/new`, project: 'p' }, undefined],
  ['under a project is not for agents', agent, { route: `${P}/tasks-new`, project: 'p' }, 'forbidden'],
  [
    'that approves a task is not for agents',
    agent,
    { route: `${P}/tasks/:key/approve`, project: 'p' },
    'forbidden',
  ],
  [
    'that takes a codebase needs everything',
    member,
    { route: P, project: 'p', fields: ['codebase'] },
    'forbidden',
  ],
  [
    'with a project and a site needs both',
    member,
    { route: `${P}/:site`, project: 'p', site: 's' },
    'site_not_found',
  ],
  [
    'finds no site that is no longer declared',
    member,
    { route: '/api/sites/:site', site: 'gone' },
    'site_not_found',
  ],
])('a route %s', (_, pass, ask, code) => {
  expect(judge(pass, { method: 'POST', route: '', fields: [], ...ask }, ['s']).refusal?.code).toBe(code);
});

it('lets an agent finish a task only under a claim', () => {
  const ask = { method: 'POST', route: `${P}/tasks/:key/done`, project: 'p' };
  expect(judge(agent, { ...ask, fields: ['commit', 'claimId'] }, [])).toEqual({});
  expect(judge(agent, { ...ask, fields: ['commit'] }, []).refusal?.detail).toContain('claimId');
});
