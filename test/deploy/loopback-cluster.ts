import { join } from 'node:path';
import { provideNatsServer } from '#launcher';
import { eventually } from '../support/client.js';
import { writeFiles } from '../support/folders.js';
import { freePort } from '../support/processes.js';
import { serve } from './programs.js';

const natsPorts = [4222, 6222, 8222];

/**
 * Plays the kubelet for rendered manifests. Arguments, settings and files are the manifests' own; only
 * addresses and mount points are replaced, by ports on loopback and by folders.
 */
export class LoopbackCluster {
  /** By the name and port that the manifests use. */
  readonly addresses = new Map<string, string>();

  private readonly natsLogs: (() => string)[] = [];

  constructor(
    private readonly objects: any[],
    private readonly folder: string,
  ) {}

  find(kind: string, name: string) {
    const found = this.objects.find((object) => object.kind === kind && object.metadata.name === name);
    if (!found) throw new Error(`The manifests have no ${kind} ${name}`);
    return found;
  }

  /** The arguments and environment of a pod's container, with its volumes laid out. */
  async prepare(podName: string, { containers: [container], volumes }: any) {
    const root = join(this.folder, podName);
    const mounts: string[] = container.volumeMounts.map(({ mountPath }) => mountPath);
    const local = (text: string) =>
      text
        .replace(/\b[\w.-]+:\d{4}\b/g, (address) => {
          const own = address.replace('0.0.0.0', `${podName}.nats`);
          return this.addresses.get(own) ?? address;
        })
        .replace(new RegExp(`(?<=^|")(${mounts.join('|')})(?=$|[/"])`, 'g'), `${root}$1`);

    writeFiles(root, { '.keep': '' });
    for (const { name, mountPath } of container.volumeMounts) {
      const source = volumes.find((volume) => volume.name === name)?.configMap;
      const files = Object.entries<string>(source ? this.find('ConfigMap', source.name).data : {});
      writeFiles(join(root, mountPath), Object.fromEntries(files.map(([as, text]) => [as, local(text)])));
    }
    const env = Object.entries(this.environmentOf(podName, container)).map(([name, value]) => [
      name,
      local(value),
    ]);
    return { root, args: container.args?.map(local) as string[], env: Object.fromEntries(env) };
  }

  async startNats(): Promise<void> {
    const { replicas, template } = this.find('StatefulSet', 'nats').spec;
    const pods = Array.from({ length: replicas }, (_, index) => `nats-${index}`);
    for (const pod of pods)
      for (const port of natsPorts)
        this.addresses.set(`${pod}.nats:${port}`, `127.0.0.1:${await freePort()}`);
    const { path } = await provideNatsServer({
      configuredPath: process.env.MUTIRAO_NATS_SERVER,
      progress: () => undefined,
    });

    const [{ startupProbe, livenessProbe, readinessProbe }] = template.spec.containers;
    await Promise.all(
      pods.map(async (pod) => {
        const { args, env } = await this.prepare(pod, template.spec);
        const check = serve(path, args, env);
        this.natsLogs.push(check);
        for (const { httpGet } of [startupProbe, livenessProbe, readinessProbe])
          await passes(`http://${this.addresses.get(`${pod}.nats:8222`)}${httpGet.path}`, check);
      }),
    );
  }

  /** The lines in which NATS tells of what it did not permit. */
  violations(): string[] {
    return this.natsLogs.flatMap((log) => log().match(/^.*Violation.*$/gm) ?? []);
  }

  /** In Kubernetes's order: `$(NAME)` is replaced only by what was defined before it. */
  private environmentOf(podName: string, { envFrom = [], env = [] }: any): Record<string, string> {
    const values = Object.assign(
      {},
      ...envFrom.map(({ configMapRef }) => this.find('ConfigMap', configMapRef.name).data),
    );
    for (const { name, value, valueFrom: { secretKeyRef, configMapKeyRef, fieldRef } = {} as any } of env) {
      if (secretKeyRef) values[name] = this.find('Secret', secretKeyRef.name).stringData[secretKeyRef.key];
      else if (configMapKeyRef)
        values[name] = this.find('ConfigMap', configMapKeyRef.name).data[configMapKeyRef.key];
      else if (fieldRef?.fieldPath === 'metadata.name') values[name] = podName;
      else values[name] = value.replace(/\$\((\w+)\)/g, (whole, other) => values[other] ?? whole);
      if (values[name] === undefined) throw new Error(`${name} of ${podName} names a key that is missing`);
    }
    return values;
  }
}

export const passes = (url: string, check?: () => unknown) =>
  eventually(() => {
    check?.();
    return fetch(url).then(
      ({ ok }) => ok,
      () => false,
    );
  }, `the probe ${url} passing`);
