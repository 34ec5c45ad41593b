// Lets `npm start` and `npm test` work in a bare clone. It runs before anything is installed, and perhaps on
// a Node that is too old, so it keeps to built-in modules and to syntax that old versions can parse.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const SOURCES = [
  'gateway',
  'services',
  'libs',
  'web',
  'design',
  'test/eval',
  'scripts/generate-api-types.js',
  'package.json',
  'package-lock.json',
  'tsconfig.json',
  'tsconfig.build.json',
];
const NOT_A_SOURCE = /^(node_modules|dist|\..*|.*\.spec\.tsx?)$/;

// Every build leaves this file, the one inside `npm ci` included, so its date says how fresh dist is.
const BUILD_RECORD = 'dist/build.tsbuildinfo';

// What the build's later steps leave.
const WEB_OUTPUTS = ['web/.generated/api.d.ts', 'dist/web/index.html'];

const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));

function fail(message) {
  console.error(message);
  process.exit(1);
}

/** Understands the two forms that `engines` uses: `^x.y.z` and `>=x.y.z`, joined by `||`. */
function satisfies(version, range) {
  const numbers = (text) => text.match(/\d+/g).map(Number);
  const actual = numbers(version);
  return range.split('||').some((alternative) => {
    const least = numbers(alternative);
    const difference = least.map((part, index) => actual[index] - part).find((gap) => gap !== 0) || 0;
    return difference >= 0 && (alternative.includes('>=') || actual[0] === least[0]);
  });
}

/** Compares contents, not dates: a checkout touches the lockfile without changing it. */
function isInstalled() {
  let installed;
  try {
    installed = readJson('node_modules/.package-lock.json').packages;
  } catch {
    return false;
  }
  return Object.entries(readJson('package-lock.json').packages).every(([path, wanted]) => {
    if (path === '') return true;
    // Optional packages for other platforms are rightly absent.
    if (!installed[path]) return Boolean(wanted.optional);
    return installed[path].version === wanted.version && existsSync(path);
  });
}

function changedSince(time, path) {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) return false;
  if (!stats.isDirectory()) return stats.mtimeMs > time;
  return readdirSync(path).some((name) => !NOT_A_SOURCE.test(name) && changedSince(time, join(path, name)));
}

function isBuilt() {
  if (![BUILD_RECORD, ...WEB_OUTPUTS].every((path) => existsSync(path))) return false;
  const builtAt = statSync(BUILD_RECORD).mtimeMs;
  return !SOURCES.some((path) => changedSince(builtAt, path));
}

function dateBuild(date) {
  if (existsSync(BUILD_RECORD)) utimesSync(BUILD_RECORD, date, date);
}

/** Runs an npm command that ends in a build, and returns when it began. */
function npm(...args) {
  const startedAt = new Date();
  const { status, error } = spawnSync('npm', args, { stdio: 'inherit' });
  // tsc writes its record even when it fails, and may leave it alone when nothing really changed.
  if (status !== 0) {
    dateBuild(new Date(0));
    fail(`\`npm ${args.join(' ')}\` failed${error ? `: ${error.message}` : '; its output is above'}.`);
  }
  return startedAt;
}

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
const { engines, bin } = readJson('package.json');

if (!satisfies(process.versions.node, engines.node)) {
  fail(
    `Mutirão needs Node ${engines.node}, and this is ${process.versions.node}. Install one of those and try again.`,
  );
}

if (!isInstalled()) {
  console.error('Installing dependencies…');
  // Its `prepare` step must then build afresh, against the new packages.
  rmSync(BUILD_RECORD, { force: true });
  npm('ci', '--include=dev', '--no-audit', '--no-fund');
}

// While its record stands, tsc does not write again an output that was deleted.
if (!existsSync(bin.mutirao)) rmSync(BUILD_RECORD, { force: true });

if (!isBuilt()) {
  console.error('Building…');
  dateBuild(npm('run', 'build'));
}
