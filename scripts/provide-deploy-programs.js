// Prints, as JSON, where the programs that test/deploy needs are: on PATH, or else in the user's cache, into
// which micromamba fetches them from conda-forge.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import which from 'which';
import { cachedPath, fetchIntoCache } from '#settings';

const PACKAGES = {
  'kube-apiserver': 'kubernetes-server=1.34',
  kubectl: 'kubernetes-client=1.34',
  etcd: 'etcd',
  'docker-compose': 'docker-compose',
};

async function provide(program) {
  const onPath = which.sync(program, { nothrow: true });
  if (onPath) return onPath;

  const folder = PACKAGES[program].replace('=', '-');
  const cached = join(cachedPath(folder), 'bin', program);
  if (existsSync(cached)) return cached;

  if (!which.sync('micromamba', { nothrow: true })) {
    console.error(
      `The deployment tests need ${program}. Put it on PATH, or install micromamba to have it fetched from conda-forge.`,
    );
    process.exit(1);
  }
  console.error(`Fetching ${program} from conda-forge…`);
  await fetchIntoCache(folder, (workDir) => {
    const path = join(workDir, 'environment');
    const source = ['--override-channels', '--channel', 'conda-forge', PACKAGES[program]];
    execFileSync('micromamba', ['create', '--yes', '--quiet', '--prefix', path, ...source], {
      stdio: ['ignore', process.stderr, process.stderr],
    });
    return { path };
  });
  return cached;
}

const paths = {};
for (const program of Object.keys(PACKAGES)) paths[program] = await provide(program);
console.log(JSON.stringify(paths));
