import { join, resolve } from 'node:path';
import { Logger } from '@nestjs/common';
import { Argument, InvalidArgumentError, program } from 'commander';
import { loadSettings, SetupError } from '#settings';
import { stopSignal } from '../../libs/launcher/src/stop-signal.js';
import { cases, evaluate } from './evaluate.js';

function dollars(text: string): number {
  const amount = Number(text);
  if (!(amount > 0 && amount <= 1_000)) throw new InvalidArgumentError('Give US dollars, up to 1000.');
  return amount;
}

const everyCase = [...cases.keys()];

program
  .name('npm run eval --')
  .description('Takes ideas to an approved plan, and briefs to a published page, on the configured model.')
  .addArgument(new Argument('[case...]', 'which to run').choices(everyCase).default(everyCase, 'all'))
  .option('--budget <usd>', 'for each case', dollars, 5)
  .option('--out <folder>', 'where the folder of this run goes', 'mutirao-eval')
  .action(async (names: string[], { budget, out }: { budget: number; out: string }) => {
    Logger.overrideLogger(['error']);
    const results = await evaluate(loadSettings(), {
      names,
      out: join(resolve(out), new Date().toISOString().slice(0, 19).replaceAll(':', '-')),
      budgetUsd: budget,
      tell: console.log,
      interrupted: stopSignal().then(() => 'The run was interrupted.'),
    });
    process.exit(Object.values(results).some(({ failure }) => failure !== undefined) ? 1 : 0);
  });

try {
  await program.parseAsync();
} catch (error) {
  console.error(error instanceof SetupError ? error.message : error);
  process.exit(1);
}
