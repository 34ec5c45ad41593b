import { spawnSync } from 'node:child_process';
import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { eventually } from '../support/client.js';
import { writeFiles } from '../support/folders.js';
import { freePort } from '../support/processes.js';
import { programs, serve } from './programs.js';

const flags = (values: Record<string, string | number | boolean>) =>
  Object.entries(values).map(([name, value]) => `--${name}=${value}`);

/** A real kube-apiserver on loopback, with no node and no controller. Returns a kubectl that knows no other. */
export async function startApiServer(folder: string) {
  const [client, peer, port] = [await freePort(), await freePort(), await freePort()];
  const [etcdUrl, token] = [`http://127.0.0.1:${client}`, randomUUID()];
  const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  writeFiles(folder, {
    key: privateKey.export({ type: 'pkcs1', format: 'pem' }),
    tokens: `${token},admin,admin,system:masters\n`,
    kubeconfig: '',
  });

  const checks = [
    serve(
      programs.etcd,
      flags({
        'data-dir': join(folder, 'etcd'),
        'listen-client-urls': etcdUrl,
        'advertise-client-urls': etcdUrl,
        'listen-peer-urls': `http://127.0.0.1:${peer}`,
      }),
    ),
    serve(
      programs['kube-apiserver'],
      flags({
        'etcd-servers': etcdUrl,
        'bind-address': '127.0.0.1',
        'advertise-address': '127.0.0.1',
        'secure-port': port,
        'cert-dir': folder,
        'token-auth-file': join(folder, 'tokens'),
        'service-account-issuer': 'https://kubernetes.default.svc',
        'service-account-key-file': join(folder, 'key'),
        'service-account-signing-key-file': join(folder, 'key'),
        'service-cluster-ip-range': '10.0.0.0/24',
        'endpoint-reconciler-type': 'none',
      }),
    ),
  ];

  const connection = flags({
    kubeconfig: join(folder, 'kubeconfig'),
    'cache-dir': join(folder, 'cache'),
    server: `https://127.0.0.1:${port}`,
    'certificate-authority': join(folder, 'apiserver.crt'),
    token,
  });
  /** `objects` go to its standard input. */
  const kubectl = (args: string[], objects: object[] = []) => {
    const input = objects.map((object) => JSON.stringify(object)).join('\n');
    const { status, stdout, stderr } = spawnSync(programs.kubectl, [...connection, ...args], {
      input,
      encoding: 'utf8',
      env: {},
    });
    return { status, stdout, stderr };
  };
  await eventually(() => {
    checks.forEach((check) => check());
    return kubectl(['get', '--raw', '/readyz']).status === 0;
  }, 'kube-apiserver answering');
  return kubectl;
}
