// Runs the named benchmarks of test/bench, one after another so that none disturbs the next.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';

const known = readdirSync('test/bench').flatMap((file) => /^(.+)\.bench\.ts$/.exec(file)?.[1] ?? []);
const names = process.argv.length > 2 ? process.argv.slice(2) : ['versus'];
const unknown = names.find((name) => !known.includes(name));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". Choose among ${known.join(', ')}.`);
  process.exit(1);
}
const files = names.map((name) => `test/bench/${name}.bench.ts`);
process.exit(
  spawnSync('npm', ['run', '-s', 'jest', '--', '--runInBand', ...files], { stdio: 'inherit' }).status ?? 1,
);
