import type { Client } from '../../support/client.js';

/** What a stored log must still mean: an answer of the API to a token, without anything that is wording. */
export interface Fact {
  path: string;
  token?: string;
  status: number;
  holds?: unknown;
}

/** Identities, numbers, states and what people or models wrote. Sentences of the product's own may change. */
const lasting = new Set(
  `id key version seq name title role status stage closed outcome retired toAgent fromAgent featureId sessionId
  rules stories dependsOn from to commit calls costMicros spentMicros budgetUsd parallelism total done
  projects sites everything codebase`.split(/\s+/),
);
/** These follow the version's flow, and not the log. */
const declared = new Set(['gates', 'agents', 'steps']);

/** Undefined where nothing lasts. */
function lastingPartOf(value: unknown, name = ''): unknown {
  if (typeof value !== 'object' || value === null) return lasting.has(name) ? value : undefined;
  if (declared.has(name)) return undefined;
  if (Array.isArray(value)) {
    const parts = value.map((each) => lastingPartOf(each, name));
    return parts.includes(undefined) ? undefined : parts;
  }
  const fields = Object.entries(value)
    .map(([field, each]) => [field, lastingPartOf(each, field)])
    .filter(([, part]) => part !== undefined);
  return fields.length > 0 ? Object.fromEntries(fields) : undefined;
}

export async function ask(client: Client, { path, token }: Pick<Fact, 'path' | 'token'>) {
  const request = client.get(path);
  return token ? request.set('Authorization', `Bearer ${token}`) : request;
}

export async function factsOf(client: Client, siteId: string, tokens: string[]): Promise<Fact[]> {
  const paths = ['/api/projects', '/api/people', `/api/sites/${siteId}/tasks`];
  for (const { id } of (await client.get('/api/projects')).body.projects) {
    const project = `/api/projects/${id}`;
    const { features, sessions } = (await client.get(project)).body;
    paths.push(project, ...sessions.map((session) => `${project}/sessions/${session.id}`));
    for (const feature of features)
      for (const view of ['artifacts', 'trace', 'changes', 'tasks', 'questions'])
        paths.push(`${project}/${view}?featureId=${feature.id}`);
  }

  const facts: Fact[] = [];
  for (const path of paths) {
    const { body, status } = await client.get(path).expect(200);
    facts.push({ path, status, holds: lastingPartOf(body) });
  }
  for (const token of tokens) {
    const { status, ok, body } = await ask(client, { path: '/api/projects', token });
    facts.push({ path: '/api/projects', token, status, holds: ok ? lastingPartOf(body) : undefined });
  }
  return facts;
}
