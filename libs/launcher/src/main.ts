#!/usr/bin/env node
import { isatty } from 'node:tty';
import { Command } from 'commander';
import { packageVersion, SetupError } from '#settings';
import type { ExportOptions } from './commands/export.js';
import type { McpOptions } from './commands/mcp.js';
import type { CodebaseOptions } from './commands/codebase-add.js';
import type { BriefOptions } from './commands/site-tasks.js';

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
  .description(
    'take the worked example from idea to approved plan and a published page, and write its delivery pack',
  )
  .option('--out <dir>', 'where the pack goes', 'mutirao-example')
  .action(async (options: { out: string }) => (await import('./commands/example.js')).example(options));

program
  .command('export')
  .description("save a feature from the running Mutirão in another tool's format")
  .requiredOption('--format <format>', 'markdown, html, prototype, speckit, kiro, jira or events')
  .option('--project <project>', 'its id or name; not needed when there is one project')
  .option('--feature <feature>', 'its number or name; not needed when there is one feature')
  .option('--out <path>', 'a file, a folder, or - for standard output (default: this folder)')
  .option('--force', 'replace a file that holds something else')
  .action(async (options: ExportOptions) => (await import('./commands/export.js')).exportFeature(options));

program
  .command('mcp')
  .description(
    "serve a project's approved plan to a coding agent, on standard input and output; needs MUTIRAO_TOKEN",
  )
  .option('--project <project>', 'its id or name; not needed when the token sees one project')
  .option('--feature <feature>', 'its number or name (default: the one that is being built)')
  .option('--lease <seconds>', "how long a dead client's task stays claimed (default: 300)")
  .action(async (options: McpOptions) => (await import('./commands/mcp.js')).mcp(options));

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
  .option('--name <name>', 'as it is listed in the settings, where it can be revoked')
  .option(
    '--scope <project>',
    "for a coding agent: limit it to reading this project's id and working on its tasks",
  )
  .action(async (options: { name?: string; scope?: string }) =>
    (await import('./commands/credentials.js')).token(options),
  );

program
  .command('backup')
  .description('write the log and its objects to a new file, whether or not Mutirão is running')
  .argument('<file>', 'such as mutirao.backup.gz')
  .action(async (file: string) => (await import('./commands/backup.js')).backup(file));

program
  .command('restore')
  .description('fill an empty, stopped install from a backup')
  .argument('<file>', 'as written by "mutirao backup"')
  .action(async (file: string) => (await import('./commands/restore.js')).restore(file));

const site = program.command('site').description("declare or rebuild the web designer's sites");

site
  .command('add')
  .description('try building a site, and write its entry into the configuration file')
  .argument('<path>', "the site's folder, in a git repository")
  .option('--id <id>', "lower-case letters, digits and hyphens (default: from the folder's name)")
  .option('--name <name>', 'as people see it (default: from its package or folder)')
  .action(async (path: string, options: { id?: string; name?: string }) =>
    (await import('./commands/site-add.js')).addSite(path, options),
  );

site
  .command('rebuild')
  .description("have the running Mutirão build and publish a site's branch as it stands")
  .argument('[site]', 'its id; not needed when there is one site')
  .action(async (id?: string) => (await import('./commands/site-tasks.js')).rebuild(id));

program
  .command('codebase')
  .description('declare the repository of a product that already exists')
  .command('add')
  .description('check a codebase, and write its entry into the configuration file')
  .argument('<path>', 'a git repository, or a folder of one')
  .option('--id <id>', "lower-case letters, digits and hyphens (default: from the folder's name)")
  .option('--branch <branch>', 'the one that agents read and packs start from (default: its main branch)')
  .option('--remote <remote>', 'the name or URL to push approved packs to (default: nothing is pushed)')
  .action(async (path: string, options: CodebaseOptions) =>
    (await import('./commands/codebase-add.js')).addCodebase(path, options),
  );

const repeatable = (value: string, earlier: string[] = []) => [...earlier, value];

program
  .command('brief')
  .description("give the running Mutirão's web designer a brief, and follow it to the live page")
  .argument('<instructions>', 'what to change, in quotes')
  .option('--site <id>', 'not needed when there is one site')
  .option('--page <page>', 'a path on the site, "new", or "*" for the whole site', '/')
  .option('--draft <file>', 'your own wording for the page, as UTF-8 text')
  .option('--image <file>', 'an image to use; repeat for more', repeatable)
  .option('--video <url>', 'a video to embed; repeat for more', repeatable)
  .option('--no-wait', 'return once the brief is queued')
  .action(async (instructions: string, options: BriefOptions) =>
    (await import('./commands/site-tasks.js')).brief(instructions, options),
  );

try {
  await program.parseAsync();
} catch (error) {
  console.error(error instanceof SetupError ? error.message : error);
  process.exit(1);
}
