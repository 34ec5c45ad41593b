#!/usr/bin/env node
import { isatty } from 'node:tty';
import { Command } from 'commander';
import { packageVersion, SetupError } from '#settings';

// Each command is loaded when it is called, so that a small one does not wait for the whole product.
const program = new Command('mutirao')
  .description('A self-hosted product team of agents')
  .version(packageVersion)
  .showHelpAfterError()
  .hook('preAction', async () => {
    const { ConsoleLogger, Logger } = await import('@nestjs/common');
    Logger.overrideLogger(
      new ConsoleLogger({
        logLevels: ['warn', 'error', 'fatal'],
        prefix: 'mutirao',
        colors: isatty(process.stderr.fd),
      }),
    );
  });

program
  .command('start')
  .description('run everything in one process, or one service')
  .argument('[service]', 'gateway, acceptance, repository or an agent; needs NATS_URL and DATABASE_URL')
  .action(async (service?: string) => (await import('./commands/start.js')).start(service));

program
  .command('example')
  .description('take the worked example from idea to approved plan, and write its delivery pack')
  .option('--out <dir>', 'where the pack goes', 'mutirao-example')
  .action(async (options: { out: string }) => (await import('./commands/example.js')).example(options));

program
  .command('doctor')
  .description('check what Mutirão needs, with the remedy for what is missing')
  .action(async () => (await import('./commands/doctor.js')).doctor());

program
  .command('link')
  .description("print a single-use sign-in link for the owner's browser")
  .action(async () => (await import('./commands/credentials.js')).link());

program
  .command('token')
  .description("print a new bearer token for the owner's scripts")
  .action(async () => (await import('./commands/credentials.js')).token());

try {
  await program.parseAsync();
} catch (error) {
  console.error(error instanceof SetupError ? error.message : error);
  process.exit(1);
}
