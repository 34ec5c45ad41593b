import { ignoringCaseAndSpacing } from '#domain';
import { SetupError } from '#settings';
import type { GatewayClient } from './gateway-client.js';

export interface ChosenFeature {
  id: string;
  number: number;
  name: string;
}

export interface ChosenProject {
  id: string;
  name: string;
  features: ChosenFeature[];
}

/** By id or by name. With neither, the only project that there is. */
export async function chooseProject(client: GatewayClient, wanted?: string): Promise<ChosenProject> {
  // An id needs no list, which waits for the database.
  const id =
    wanted && /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/.test(wanted)
      ? wanted
      : await idByName(client, wanted);
  return client.json<ChosenProject>('GET', `/projects/${id}`);
}

/** By number or by name. With neither, the project's only feature. */
export const chooseFeature = ({ features }: ChosenProject, wanted?: string): ChosenFeature =>
  features.find(({ number }) => /^\d+$/.test(wanted ?? '') && number === Number(wanted)) ??
  theOne('feature', features, wanted, ({ number }) => String(number));

async function idByName(client: GatewayClient, wanted?: string): Promise<string> {
  const { projects } = await client.json<{ projects: { id: string; name: string }[] }>('GET', '/projects');
  if (projects.length === 0) throw new SetupError('There is no project yet. Start one in the browser.');
  return theOne('project', projects, wanted, ({ id }) => id).id;
}

function theOne<T extends { name: string }>(
  kind: 'project' | 'feature',
  all: T[],
  wanted: string | undefined,
  handleOf: (choice: T) => string,
): T {
  const matches = all.filter(
    ({ name }) => wanted === undefined || ignoringCaseAndSpacing(name) === ignoringCaseAndSpacing(wanted),
  );
  const [only] = matches;
  if (only && matches.length === 1) return only;

  const called = wanted === undefined ? '' : ` called "${wanted}"`;
  const problem = only ? `There are ${matches.length} ${kind}s${called}` : `There is no ${kind}${called}`;
  // A name is someone's text, and a terminal would obey its control characters.
  const choices = (only ? matches : all).map(
    (choice) => `  ${handleOf(choice)}  ${choice.name.replace(/\p{Cc}/gu, ' ')}`,
  );
  throw new SetupError([`${problem}. Choose one with --${kind}:`, ...choices].join('\n'));
}
