import { randomUUID } from 'node:crypto';
import type { Stack } from '#launcher';
import { projectSubject, Store } from '#log';
import { projectFold } from '#service';
import type { SessionClient } from '../support/client.js';

const prose =
  'A loan lasts **seven days**, and a late tool blocks the next one until it is back on the shelf. ';
const replyTo = (number: number) =>
  `Reply ${number}. ${prose.repeat(3)}\n\n- ${prose}\n- See \`BR-1\`\n\n${prose}`;

/** Writes exchanges of five events each straight to the log, one commit each, as a long conversation leaves them. */
export async function fillSession({ runtime }: Stack, session: SessionClient, exchanges: number) {
  const store = new Store(runtime.log, projectFold, async () => undefined);
  const { featureId } = await session.view();
  const event = (type: string, payload: object, actor = { kind: 'agent', id: 'criativo' }) => ({
    id: randomUUID(),
    featureId,
    sessionId: session.id,
    type,
    actor,
    payload,
  });
  const usage = { inputTokens: 10, outputTokens: 10, cacheReadTokens: 0, cacheWriteTokens: 0 };

  for (let number = 1; number <= exchanges; number += 1) {
    const turn = { agent: 'criativo', turnId: randomUUID() };
    const message = event(
      'chat.message',
      { text: `Message ${number}.`, toAgent: 'criativo' },
      { kind: 'user', id: 'owner' },
    );
    const events = [
      message,
      event('turn.started', { ...turn, cause: 'message', promptIds: [message.id], owesArtifact: false }),
      event('model.called', { ...turn, model: 'scripted', usage, costMicros: 100, estimated: false }),
      event('agent.response', { ...turn, text: replyTo(number) }),
      event('turn.ended', { ...turn, outcome: 'done' }),
    ];
    await store.transact(projectSubject(session.projectId), () => ({ events }));
  }
}
