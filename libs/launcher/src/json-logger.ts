import type { LoggerService } from '@nestjs/common';
import { type DestinationStream, type Level, pino } from 'pino';
import type { Settings } from '#settings';

/** Nest narrates each module and route as it starts. */
const nestsOwn =
  /^(NestFactory|InstanceLoader|RoutesResolver|RouterExplorer|Nest(Application|Microservice))$/;

/** One JSON object a line. Of an error only the message and the stack are kept: its fields may hold people's text. */
export function jsonLogger(settings: Settings, destination?: DestinationStream): LoggerService {
  const secrets = secretsIn(settings);
  const logger = pino(
    {
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (level) => ({ level }) },
    },
    destination,
  );
  const masked = (text: string) =>
    secrets.reduce((rest, secret) => rest.replaceAll(secret, '[secret]'), text);

  const at =
    (level: Level) =>
    (message: unknown, ...rest: unknown[]) => {
      // Nest puts the logger's name last.
      const source = rest.findLast((part) => typeof part === 'string');
      if (level === 'info' && nestsOwn.test(source ?? '')) return;
      const given = rest.find((part) => typeof part === 'object') as
        { stack?: string; ms?: number } | undefined;
      const stack = message instanceof Error ? message.stack : given?.stack;
      const ms = given?.ms && Math.round(given.ms * 10) / 10;
      const text = String(message);
      logger[level](
        { source, ...given, ms, stack: stack && masked(stack) },
        level === 'info' ? text : masked(text),
      );
    };
  return { log: at('info'), warn: at('warn'), error: at('error'), fatal: at('fatal') };
}

/** A library's error may quote the address or the header that it was given. */
function secretsIn({ modelServer, ownerToken, natsUrls = [], databaseUrl = '' }: Settings): string[] {
  const credentials = [...natsUrls, databaseUrl].map((url) => /\/\/(?:[^:@/]*:)?([^@/]+)@/.exec(url)?.[1]);
  // Masking a very short one would garble every line, and give it away.
  return [modelServer?.apiKey, ownerToken, ...credentials].flatMap((secret = '') =>
    secret.length >= 8 ? secret : [],
  );
}
