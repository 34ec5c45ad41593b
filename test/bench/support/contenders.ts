import { execFileSync, fork } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { Agent, get, request } from 'node:http';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { setupOf } from '#agent';
import { loadSettings, packagePath } from '#settings';
import { definition } from '../../../services/criativo/src/index.js';
import { Client, ownerToken } from '../../support/client.js';
import { removeFolder, scratchFolder, testEnvironment } from '../../support/one-process.js';
import { freePort, mutirao } from '../../support/processes.js';
import { words } from './words.js';

const agent = new Agent({ keepAlive: true });
const headers = { Authorization: `Bearer ${ownerToken}`, 'Content-Type': 'application/json' };

/** A script in a process of its own, which ends when this one lets go of it. */
async function forked(script: string, env: object) {
  const child = fork(packagePath('test/bench', script), {
    env: { PATH: process.env.PATH, ...env },
    execArgv: [],
  });
  const [greeting] = await once(child, 'message');
  return { ...greeting, child, stop: () => (child.disconnect(), once(child, 'exit')) };
}

export const startModel = (deltaDelayMs = 0) =>
  forked('support/model-process.js', { DELTA_DELAY_MS: deltaDelayMs });

/** Sends messages and reads the stream, parsing no more of it than it must. */
async function conversationAt(
  messagesUrl: string,
  streamUrl: string,
  onLine?: (line: string) => void,
  sessionId = '',
) {
  let ended: (line: string) => void;
  const stream = get(streamUrl, { headers }).on('error', () => undefined);
  const [response] = await once(stream, 'response');
  let rest = '';
  response
    .setEncoding('utf8')
    .on('error', () => undefined)
    .on('data', (chunk: string) => {
      const lines = (rest + chunk).split('\n');
      rest = lines.pop();
      for (const line of lines) {
        onLine?.(line);
        if (line.includes('"type":"turn.ended"') && line.includes(sessionId)) ended(line);
      }
    });
  return {
    close: () => stream.destroy(),
    async turn(text = words(300)) {
      const line = await new Promise<string>((resolve, reject) => {
        ended = resolve;
        request(messagesUrl, { method: 'POST', agent, headers }, (reply) => {
          if (reply.resume().statusCode !== 202) reject(new Error(`The message got ${reply.statusCode}`));
        })
          .on('error', reject)
          .end(JSON.stringify({ text }));
      });
      if (!line.includes('"outcome":"done"')) throw new Error(`A turn failed: ${line}`);
    },
  };
}

/** `mutirao start`, on the given PostgreSQL or else on its embedded one. */
export async function startMutirao(model, databaseUrl?: string, given?: { folder: string }) {
  const [folder, metricsPort] = [given?.folder ?? (await scratchFolder()), await freePort()];
  const env = { DATABASE_URL: databaseUrl, MUTIRAO_METRICS_PORT: String(metricsPort) };
  const run = mutirao(['start'], { ...testEnvironment(model), ...env }, folder);
  // A first start on a large log takes longer than a test would wait.
  while (!run.stdout.includes('ready at') && run.child.exitCode === null) await sleep(10);
  const client = new Client((await run.printed(/ready at (\S+)/))[1]);
  const metrics = async () => (await fetch(`http://127.0.0.1:${metricsPort}/metrics`)).text();
  return {
    client,
    pid: run.child.pid,
    logFolder: join(folder, '.mutirao', 'log'),
    async conversation(onLine?: (line: string) => void, projectId?: string) {
      const session = await (projectId
        ? client.openSession(projectId)
        : client.newSession({ budgetUsd: 100_000 }));
      // As the web client asks for it.
      const stream = `${client.url}${session.project}/stream?omit=transcript.appended`;
      return conversationAt(
        `${client.url}${session.path}/agents/criativo/messages`,
        stream,
        onLine,
        session.id,
      );
    },
    /** Until the projection of every service holds the last commit. */
    async caughtUp() {
      for (;;) {
        const lags = [...(await metrics()).matchAll(/^mutirao_projection_lag\S* (\d+)/gm)];
        if (lags.length === 0) throw new Error('No projection reports its lag');
        if (lags.every(([, lag]) => lag === '0')) return;
        await sleep(10);
      }
    },
    async stop() {
      await run.kill('SIGTERM');
      if (!given) await removeFolder(folder);
    },
  };
}

export async function startPeer(name: 'langgraph' | 'bare-sdk', model, databaseUrl?: string) {
  const peers = packagePath('test/bench/peers');
  if (!existsSync(join(peers, 'node_modules')))
    execFileSync('npm', ['ci', '--ignore-scripts'], { cwd: peers, stdio: 'inherit' });
  const setup = setupOf(definition, loadSettings({}, peers).modelOf(definition.id));
  const peer = await forked(`peers/${name}.js`, {
    AGENT_SETUP: JSON.stringify(setup),
    ANTHROPIC_API_KEY: model.apiKey,
    ANTHROPIC_BASE_URL: model.url,
    DATABASE_URL: databaseUrl,
  });
  return {
    pid: peer.child.pid,
    conversation: (url = `${peer.url}/${randomUUID()}`) => conversationAt(url, url),
    caughtUp: async () => undefined,
    stop: peer.stop,
  };
}

export const closeConnections = () => agent.destroy();
