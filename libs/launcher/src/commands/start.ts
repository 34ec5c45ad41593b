import { setTimeout as sleep } from 'node:timers/promises';
import { Logger } from '@nestjs/common';
import { Access } from '#access';
import { loadSettings, type Settings, SetupError } from '#settings';
import { saveRunningUrl } from '../running-url.js';
import { serviceNames, type Stack, startStack, untilReady } from '../stack.js';
import { secondStopSignal, stopSignal } from '../stop-signal.js';

const longestStopMs = 20_000;
/** Time enough to hand tickets back, and too short to feel stuck. */
const hurriedStopMs = 2_000;

type Say = (text: string) => void;

export async function start(service?: string): Promise<void> {
  const settings = loadSettings();
  if (settings.logFormat === 'text') return run(settings, service, console.log);

  Logger.overrideLogger((await import('../json-logger.js')).jsonLogger(settings));
  const logger = new Logger('launcher');
  await run(settings, service, (text) => logger.log(text)).catch((error: unknown) => {
    logger.fatal(error instanceof SetupError ? error.message : error);
    process.exit(1);
  });
}

async function run(settings: Settings, service: string | undefined, say: Say): Promise<void> {
  if (service !== undefined) checkRunsAlone(service, settings);

  const stopped = stopSignal();
  const hurried = stopped.then(secondStopSignal).then(() => exitWithin(hurriedStopMs));
  const stack = await startStack(settings, {
    only: service === undefined ? undefined : [service],
    progress: say,
  });
  const announced = untilReady(stack).then(() => announce(stack, service, say));
  try {
    const cause = await Promise.race([
      stopped.then(() => undefined),
      stack.broken,
      announced.then(() => stack.broken),
    ]);
    if (cause !== undefined)
      throw new SetupError(`${cause} Start Mutirão again; nothing that it acknowledged is lost.`);
    // Someone who presses Ctrl-C is waiting. Their turns go on at the next start.
    if ((await stopped) === 'SIGTERM') await Promise.race([drain(stack, say), hurried, stack.broken]);
  } finally {
    exitWithin(longestStopMs);
    await stack.stop();
  }
}

const exitWithin = (ms: number) => setTimeout(() => process.exit(1), ms).unref();

async function drain(stack: Stack, say: Say): Promise<void> {
  const { settings, modelSlots } = stack.runtime;
  const drained = stack.drain();
  if (modelSlots.inFlight > 0) {
    say(
      `Draining for up to ${settings.drainMs / 1000} s; model calls in flight: ${modelSlots.inFlight}. ` +
        'A second signal stops at once.',
    );
  }
  await Promise.race([drained, sleep(settings.drainMs, undefined, { ref: false })]);
}

function checkRunsAlone(service: string, { natsUrls, databaseUrl }: Settings): void {
  if (!serviceNames.includes(service)) {
    throw new SetupError(`There is no service "${service}". Choose one of ${serviceNames.join(', ')}.`);
  }
  if (!natsUrls || !databaseUrl) {
    throw new SetupError(
      'A single service needs NATS_URL and DATABASE_URL. Plain "mutirao start" brings its own.',
    );
  }
}

async function announce({ url, runtime }: Stack, service: string | undefined, say: Say): Promise<void> {
  const { settings, log, isDraining } = runtime;
  if (isDraining) return;
  if (url === undefined) {
    say(`${service ?? ''} is ready.`);
    return;
  }
  if (!settings.natsUrls) await saveRunningUrl(settings, url);

  const access = new Access(log);
  const lines = [`Mutirão is ready at ${url}`];
  if (!(await access.isAnyoneSignedIn())) {
    // Such logs are collected and widely read, and the link is a secret.
    const isCollected = settings.logFormat === 'json';
    lines.push(
      isCollected
        ? 'To sign in, run "mutirao link".'
        : `Sign in (the link works once): ${await access.signInLink(url)}`,
    );
  } else lines.push('To sign in from another browser, run "mutirao link".');
  if (!settings.modelServer && service === undefined) {
    lines.push(
      'No model is configured, so only the worked example will answer. For your own ideas, set ANTHROPIC_API_KEY.',
    );
  }
  say(lines.join('\n'));
}
