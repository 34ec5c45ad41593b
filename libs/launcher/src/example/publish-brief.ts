import { exampleBriefs } from '#example';
import { exampleSiteId } from '#settings';
import { type Gateway, GatewayClient } from '../gateway-client.js';
import { followTask } from '../sites/follow-task.js';
import { made, spoken } from './narrate.js';

/** Takes the example's first brief to the live site, and returns the lines that tell of it. */
export async function publishExampleBrief(gateway: Gateway): Promise<string[]> {
  const client = new GatewayClient(gateway);
  const tasks = `/sites/${exampleSiteId}/tasks`;
  const [brief] = exampleBriefs;
  const { id } = await client.json<{ id: string }>('POST', tasks, brief);
  const { summary = '', commit = '', url = '' } = await followTask(client, `${tasks}/${id}`);
  return [
    ...spoken("Owner, with a brief for the workshop's site", brief?.instructions ?? ''),
    ...spoken('Web Designer (scripted)', summary),
    ...made(`commit ${commit.slice(0, 7)}, published at ${new URL(url).pathname}`),
  ];
}
