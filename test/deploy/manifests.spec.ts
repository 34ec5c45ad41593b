import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { roles } from '#domain';
import { serviceNames } from '#launcher';
import { loadSettings, packagePath, packageVersion } from '#settings';
import { useFolders } from '../support/folders.js';
import { startApiServer } from './api-server.js';
import { newSecrets, programs, render, stopServers } from './programs.js';

const newFolder = useFolders();
const overlays = readdirSync(packagePath('k8s/overlays')).map((name) => `overlays/${name}`);
const ofKind = (objects: any[], kind: string) => objects.filter((object) => object.kind === kind);
const namesOf = (objects: any[]) => objects.map(({ metadata }) => metadata.name).sort();
const containerOf = (workload: any) => workload.spec.template.spec.containers[0];

describe('against an API server', () => {
  let kubectl: Awaited<ReturnType<typeof startApiServer>>;
  const dryRun = (objects: object[]) => kubectl(['apply', '--dry-run=server', '-f', '-'], objects);

  beforeAll(async () => {
    kubectl = await startApiServer(await newFolder());
    // A dry run needs its namespace and its kinds to exist, and no controller is here to make the account.
    for (const result of [
      kubectl(['apply', '-f', packagePath('k8s/base/namespace.yaml')]),
      kubectl(['create', 'serviceaccount', 'default', '-n', 'mutirao']),
      kubectl(['apply', '-f', packagePath('test/deploy/scaled-object-crd.yaml')]),
      kubectl(['wait', '--for=condition=Established', 'crd/scaledobjects.keda.sh']),
    ])
      expect(result).toMatchObject({ status: 0, stderr: '' });
  });
  afterAll(stopServers);

  it.each(['base', ...overlays])(
    'admits %s, where only site builds leave the restricted profile',
    (folder) => {
      const objects = [...render(folder), ...newSecrets()];
      const { status, stdout, stderr } = dryRun(objects);
      const buildsSites = folder === 'overlays/full';
      expect({ status, stderr }).toEqual({
        status: 0,
        stderr: buildsSites ? expect.stringMatching(/^Warning: .*PodSecurity.*"Unconfined".*\n$/) : '',
      });
      expect(stdout.match(/\(server dry run\)/g)).toHaveLength(objects.length);
    },
  );

  it.each([
    ['a misspelt field', (container) => (container.readynessProbe = {}), /unknown field.*readynessProbe/],
    ['a mount with no volume', (container) => (container.volumeMounts[0].name = 'lost'), /Not found: "lost"/],
    ['a lax container', (container) => delete container.securityContext, /would violate PodSecurity/],
  ])('objects to %s', (_, spoil, complaint) => {
    const [deployment] = ofKind(render('base'), 'Deployment');
    spoil(containerOf(deployment));
    expect(dryRun([deployment]).stderr).toMatch(complaint);
  });
});

it('has a Deployment of this version for each service, and scales each conversational agent', () => {
  const objects = render('overlays/keda');
  const deployments = ofKind(objects, 'Deployment');
  expect(namesOf(deployments)).toEqual(serviceNames.toSorted());
  for (const each of deployments) expect(containerOf(each).image).toBe(`mutirao:${packageVersion}`);

  const agents = Object.keys(roles).sort();
  const { MUTIRAO_MODEL_CALLS } = ofKind(objects, 'ConfigMap').find(({ data }) => data.PORT).data;
  expect(namesOf(deployments.filter(({ spec }) => spec.replicas === undefined))).toEqual(agents);
  expect(ofKind(objects, 'ScaledObject').map(({ spec }) => spec)).toMatchObject(
    agents.map((name) => ({
      scaleTargetRef: { name },
      triggers: [{ metadata: { consumer: name, lagThreshold: MUTIRAO_MODEL_CALLS } }],
    })),
  );
});

it('lets only the repository service write codebases, at the paths of a configuration that loads', async () => {
  const objects = render('overlays/full');
  const mounts = ofKind(objects, 'Deployment').flatMap((each) =>
    containerOf(each)
      .volumeMounts.filter(({ mountPath }) => mountPath === '/codebases')
      .map(({ readOnly }) => `${each.metadata.name} ${readOnly ? 'reads' : 'writes'}`),
  );
  expect(mounts).toEqual(['arquiteto reads', 'dev-lead reads', 'gateway reads', 'repository writes']);

  const { data } = ofKind(objects, 'ConfigMap').find(({ data }) => data['mutirao.config.json']);
  expect(loadSettings({}, await newFolder(data)).codebases).toMatchObject([{ path: '/codebases/shop' }]);
});

it("has a Compose file that publishes on loopback the image's ports, and keeps its data", async () => {
  const folder = await newFolder({ env: 'ANTHROPIC_API_KEY=from-dot-env\n' });
  const args = ['-f', packagePath('compose.yaml'), '--env-file', `${folder}/env`, 'config', '--format=json'];
  const printed = execFileSync(programs['docker-compose'], args, { env: { HOME: folder } });
  const { environment, ports, volumes } = JSON.parse(printed.toString()).services.mutirao;

  const image = readFileSync(packagePath('Dockerfile'), 'utf8');
  const settings = loadSettings(environment, folder);
  expect(settings.modelServer.apiKey).toBe('from-dot-env');
  expect(ports).toMatchObject(
    [settings.port, settings.sitesPort].map((target) => ({ host_ip: '127.0.0.1', target })),
  );
  expect(volumes).toMatchObject([{ type: 'volume', target: image.match(/(?<=^WORKDIR ).*/gm).at(-1) }]);
});
