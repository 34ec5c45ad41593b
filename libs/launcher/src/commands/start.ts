import { Access } from '#access';
import { loadSettings, type Settings, SetupError } from '#settings';
import { saveRunningUrl } from '../running-url.js';
import { serviceNames, type Stack, startStack, untilReady } from '../stack.js';
import { stopSignal } from '../stop-signal.js';

const longestStopMs = 20_000;

export async function start(service?: string): Promise<void> {
  const settings = loadSettings();
  if (service !== undefined) checkRunsAlone(service, settings);

  const stopped = stopSignal();
  const stack = await startStack(settings, {
    only: service === undefined ? undefined : [service],
    progress: console.log,
  });
  const announced = untilReady(stack).then(() => announce(stack, service));
  try {
    const cause = await Promise.race([
      stopped.then(() => undefined),
      stack.broken,
      announced.then(() => stack.broken),
    ]);
    if (cause !== undefined)
      throw new SetupError(`${cause} Start Mutirão again; nothing that it acknowledged is lost.`);
  } finally {
    setTimeout(() => process.exit(1), longestStopMs).unref();
    await stack.stop();
  }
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

async function announce({ url, runtime: { settings, log } }: Stack, service?: string): Promise<void> {
  if (url === undefined) {
    console.log(`${service ?? ''} is ready.`);
    return;
  }
  if (!settings.natsUrls) await saveRunningUrl(settings, url);

  const access = new Access(log);
  const lines = [`Mutirão is ready at ${url}`];
  if (!(await access.isAnyoneSignedIn()))
    lines.push(`Sign in (the link works once): ${await access.signInLink(url)}`);
  if (!settings.modelServer && service === undefined) {
    lines.push(
      'No model is configured, so only the worked example will answer. For your own ideas, set ANTHROPIC_API_KEY.',
    );
  }
  console.log(lines.join('\n'));
}
