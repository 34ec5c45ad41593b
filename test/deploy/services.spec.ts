import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { connect, type NatsConnection } from '@nats-io/transport-node';
import { unzipSync } from 'fflate';
import { serviceNames, walkExample } from '#launcher';
import { connectBus, connectionOptions } from '#log';
import { type ScriptedModel, startScriptedModel } from '#scripted-model';
import { publishExampleBrief } from '../../libs/launcher/src/example/publish-brief.js';
import { Client, eventually } from '../support/client.js';
import { removeFolder, scratchFolder } from '../support/one-process.js';
import { startPostgres } from '../support/postgres.js';
import { finished, freePort, killAll, mutirao } from '../support/processes.js';
import { LoopbackCluster, passes } from './loopback-cluster.js';
import { newSecrets, render, stopServers } from './programs.js';

type Pod = Awaited<ReturnType<LoopbackCluster['prepare']>> & { run?: ReturnType<typeof mutirao> };

const keda = render('overlays/keda');
const pods: Record<string, Pod> = {};
let cluster: LoopbackCluster;
let folder: string;
let gateway: { url: string; token: string };
let model: ScriptedModel;
let postgres: Awaited<ReturnType<typeof startPostgres>>;
let operator: Pod;

/** Every pod listens on the same ports, which on one machine must differ. */
async function startPod(podName: string, service: string, ports: Record<string, string>) {
  const { spec } = cluster.find('Deployment', service).spec.template;
  const pod: Pod = (pods[podName] = await cluster.prepare(podName, spec));
  const [{ ports: declared, livenessProbe, readinessProbe }] = spec.containers;
  const settingOf = (portName: string) =>
    Object.keys(pod.env).find(
      (name) => pod.env[name] === `${declared.find((port) => port.name === portName).containerPort}`,
    );
  const probes = [livenessProbe, readinessProbe].map(({ httpGet }) => [
    settingOf(httpGet.port),
    httpGet.path,
  ]);
  probes.push([settingOf('metrics'), '/metrics']);

  for (const name of ['PORT', 'MUTIRAO_METRICS_PORT']) pod.env[name] = `${await freePort()}`;
  Object.assign(pod.env, ports, { HOST: '127.0.0.1', ANTHROPIC_BASE_URL: model.url });
  pod.run = mutirao(pod.args, pod.env, pod.root);
  await pod.run.printed(/is ready/);
  for (const [setting, path] of probes) await passes(`http://127.0.0.1:${pod.env[setting]}${path}`);
}

beforeAll(async () => {
  folder = await scratchFolder();
  [postgres, model] = await Promise.all([
    startPostgres(),
    startScriptedModel({ script: () => ({ text: 'Hi.' }) }),
  ]);
  const modelKey = {
    kind: 'Secret',
    metadata: { name: 'mutirao-model' },
    stringData: { 'api-key': model.apiKey },
  };
  cluster = new LoopbackCluster([...keda, ...newSecrets(), modelKey, ...render('overlays/restore')], folder);

  const database = await cluster.prepare(
    'postgres-0',
    cluster.find('StatefulSet', 'postgres').spec.template.spec,
  );
  await postgres.query(`CREATE DATABASE ${database.env.POSTGRES_USER}`);
  const [port, sitesPort] = [`${await freePort()}`, `${await freePort()}`];
  cluster.addresses
    .set('postgres:5432', new URL(postgres.url).host)
    .set('127.0.0.1:4700', `127.0.0.1:${port}`)
    .set('127.0.0.1:4701', `127.0.0.1:${sitesPort}`);
  await cluster.startNats();
  operator = await cluster.prepare('restore', cluster.find('Pod', 'restore').spec);

  // All at once on an empty database and an empty NATS, two of them twice, as after a first apply.
  await Promise.all([
    ...serviceNames.map((name) =>
      startPod(name, name, { MUTIRAO_SITES_PORT: sitesPort, ...(name === 'gateway' && { PORT: port }) }),
    ),
    startPod('gateway-2', 'gateway', {}),
    startPod('criativo-2', 'criativo', {}),
  ]);
  const { stdout } = await finished(['token'], pods.gateway.env, pods.gateway.root);
  gateway = { url: `http://127.0.0.1:${port}`, token: stdout.trim() };
}, 180_000);

afterAll(async () => {
  await killAll();
  await Promise.all([stopServers(), postgres?.remove(), model?.close()]);
  await removeFolder(folder);
});

it('takes the worked example to a delivered pack and a published page, with nothing refused', async () => {
  const { projectId, pack } = await walkExample(gateway, () => undefined);
  expect(Object.keys(unzipSync(pack))).toContain('README.md');
  const repository = join(pods.repository.env.MUTIRAO_DATA_DIR, 'repositories', projectId);
  expect(execFileSync('git', ['-C', repository, 'ls-files']).toString()).toContain('README.md');

  await publishExampleBrief(gateway);
  await passes(pods['web-designer'].env.MUTIRAO_SITES_URL);

  const session = await new Client(gateway.url, gateway.token).newSession();
  await session.talk('Hello');
  expect(JSON.stringify(await session.events('agent.response'))).toContain('Hi.');
  expect(cluster.violations()).toEqual([]);
  for (const { run } of Object.values(pods)) expect(run.stdout + run.stderr).not.toMatch(/projection failed/);
});

it('keeps three copies of each stream, and has the consumers that KEDA watches', async () => {
  const triggers = keda.flatMap(({ kind, spec }) =>
    kind === 'ScaledObject' ? spec.triggers[0].metadata : [],
  );
  const monitor = cluster.addresses.get('nats-0.nats:8222');
  const report: any = await (await fetch(`http://${monitor}/jsz?consumers=true&config=true`)).json();
  const streams = report.account_details.find(({ name }) => name === triggers[0].account).stream_detail;

  expect(report.config.sync_always).toBe(true);
  expect(Object.fromEntries(streams.map(({ name, config }) => [name, config.num_replicas]))).toEqual({
    MUTIRAO_LOG: 3,
    MUTIRAO_WORK: 3,
    OBJ_MUTIRAO_OBJECTS: 3,
  });
  for (const { stream, consumer } of triggers)
    expect(streams.find(({ name }) => name === stream).consumer_detail).toContainEqual(
      expect.objectContaining({ name: consumer }),
    );
});

describe.each(serviceNames)('the NATS user of %s', (service) => {
  const denied = /Permissions Violation/i;
  let connection: NatsConnection;
  beforeAll(
    async () => (connection = await connect(connectionOptions(pods[service].env.NATS_URL.split(',')))),
  );
  afterAll(() => connection.close());

  if (service !== 'gateway') {
    it.each(['cmd.acceptance.approve', 'log.access'])('cannot publish on %s', (subject) =>
      expect(connection.request(subject, '{}')).rejects.toThrow(denied),
    );
  }

  it('cannot delete, purge or update the log', async () => {
    for (const verb of ['DELETE', 'PURGE', 'UPDATE', 'MSG.DELETE'])
      await expect(connection.request(`$JS.API.STREAM.${verb}.MUTIRAO_LOG`, '{}')).rejects.toThrow(denied);
  });

  it("cannot listen to another's commands or replies", async () => {
    const others = serviceNames.filter((name) => name !== service);
    for (const subject of ['>', ...others.flatMap((name) => [`cmd.${name}.*`, `_INBOX.${name}.>`])])
      expect(String(await connection.subscribe(subject).closed)).toMatch(denied);
    await eventually(() => cluster.violations().some((line) => line.includes(`"${service}"`)));
  });
});

it("backs up from a gateway's pod, and restores from the operator's after the log is lost", async () => {
  const file = join(folder, 'backup.gz');
  const client = new Client(gateway.url, gateway.token);
  const before = (await client.get('/api/projects').expect(200)).body;
  expect(await finished(['backup', file], pods.gateway.env, pods.gateway.root)).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/commits and [1-9]\d* object/),
  });

  await killAll();
  const bus = await connectBus(connectionOptions(operator.env.NATS_URL.split(',')));
  for (const stream of ['MUTIRAO_LOG', 'OBJ_MUTIRAO_OBJECTS']) await bus.manager.streams.delete(stream);
  expect(await finished(['restore', file], operator.env, operator.root)).toMatchObject({
    code: 0,
    stderr: '',
  });
  expect((await bus.manager.streams.info('MUTIRAO_LOG')).config.num_replicas).toBe(3);
  await bus.connection.close();
  expect(existsSync(join(operator.root, '.mutirao'))).toBe(false);

  await mutirao(pods.gateway.args, pods.gateway.env, pods.gateway.root).printed(/is ready/);
  expect((await client.get('/api/projects').expect(200)).body).toEqual(before);
});
