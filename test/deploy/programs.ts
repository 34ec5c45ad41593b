import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { parseAllDocuments } from 'yaml';
import { packagePath } from '#settings';

export const programs: Record<'kube-apiserver' | 'kubectl' | 'etcd' | 'docker-compose', string> = JSON.parse(
  execFileSync(process.execPath, [packagePath('scripts/provide-deploy-programs.js')], { encoding: 'utf8' }),
);

const objectsIn = (yaml: Buffer): any[] => parseAllDocuments(yaml.toString()).map((each) => each.toJS());

/** The objects of a folder under k8s/. */
export const render = (folder: string) =>
  objectsIn(execFileSync(programs.kubectl, ['kustomize', packagePath(`k8s/${folder}`)]));

export const newSecrets = () => objectsIn(execFileSync(packagePath('k8s/make-secrets.sh')));

const servers: ChildProcess[] = [];

/** Starts a server. The function that it returns gives the server's log, and throws once that has ended. */
export function serve(program: string, args: string[], env: Record<string, string> = {}): () => string {
  const server = spawn(program, args, { env, stdio: ['ignore', 'ignore', 'pipe'] });
  let output = '';
  server.stderr.on('data', (text) => (output += text));
  servers.push(server);
  return () => {
    if (server.exitCode !== null) throw new Error(`${program} ended with:\n${output.slice(-2_000)}`);
    return output;
  };
}

export const stopServers = () =>
  Promise.all(servers.splice(0).map((server) => server.kill('SIGKILL') && once(server, 'exit')));
