import { isIPv6 } from 'node:net';
import { dirname, join, resolve } from 'node:path';
import { parseEnv } from 'node:util';
import { z } from 'zod';
import { agentIds, webDesigner } from '#domain';
import type { Codebase } from './codebase-config.js';
import { defaultAgentConfig, type Price, readConfig } from './config-file.js';
import { readSavedKey } from './saved-key.js';
import { type Site, siteOf } from './site-config.js';
import { parseFile, validated } from './setup-error.js';

/** The newest Sonnet whose price is known. */
export const defaultModel = 'claude-sonnet-5-5';

const url = (protocol: RegExp, example: string) =>
  z.url({ protocol, error: `must be a URL such as ${example}` });
const whole = (least: number, most: number) => {
  const error = `must be a whole number from ${least} to ${most}`;
  return z.coerce.number({ error }).int({ error }).min(least, { error }).max(most, { error });
};
const headerSafe = z.string().regex(/^[\x21-\x7e]+$/, 'must have no spaces, accents or typographic quotes');

const environment = z.object({
  HOST: z.string().default('127.0.0.1'),
  PORT: whole(0, 65_535).optional(),
  MUTIRAO_PUBLIC_URL: url(/^https?$/, 'https://mutirao.example.com')
    .refine((value) => !URL.canParse(value) || new URL(value).pathname === '/', 'must have no path')
    .optional(),
  MUTIRAO_SITES_PORT: whole(0, 65_535).optional(),
  MUTIRAO_SITES_URL: url(/^https?$/, 'https://sites.example.com').optional(),
  MUTIRAO_BROWSER: z.string().optional(),
  MUTIRAO_OWNER_NAME: z.string().default('Owner'),
  MUTIRAO_DATA_DIR: z.string().default('.mutirao'),
  MUTIRAO_CONFIG: z.string().optional(),
  MUTIRAO_OWNER_TOKEN: headerSafe.optional(),
  MUTIRAO_TRUSTED_PROXIES: whole(0, 10).default(0),
  MUTIRAO_NATS_SERVER: z.string().optional(),
  NATS_URL: z
    .string()
    .transform((list) => list.split(',').map((entry) => entry.trim()))
    .pipe(z.array(url(/^(nats|tls)$/, 'nats://127.0.0.1:4222')))
    .optional(),
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, 'must be a URL such as postgres://user:password@host/mutirao')
    .optional(),
  ANTHROPIC_API_KEY: headerSafe.optional(),
  ANTHROPIC_BASE_URL: url(/^https?$/, 'http://127.0.0.1:8080').optional(),
  MUTIRAO_MODEL: z.string().default(defaultModel),
  MUTIRAO_MODEL_IDLE_SECONDS: whole(1, 300).default(120),
  MUTIRAO_MODEL_CALLS: whole(1, 10_000).default(128),
  MUTIRAO_DRAIN_SECONDS: whole(0, 3_600).default(25),
  MUTIRAO_METRICS_PORT: whole(1, 65_535).optional(),
  MUTIRAO_LOG_FORMAT: z.enum(['text', 'json'], 'must be text or json').default('text'),
});

export interface ModelServer {
  apiKey: string;
  baseUrl?: string;
  /** How long a call may go without a byte before it counts as stalled. */
  idleMs: number;
}

export interface ModelChoice {
  model: string;
  contextTokens: number;
  maxOutputTokens: number;
}

export interface Settings {
  host: string;
  port: number;
  /** A service other than the gateway listens, for health checks, only when it is given a port. */
  portIsSet: boolean;
  publicUrl: (boundPort?: number) => string;
  sitesPort: number;
  sitesUrl: (boundPort?: number) => string;
  /** The declared ones or, while there is none, the worked example's. */
  sites: Site[];
  configPath: string;
  codebases: Codebase[];
  /** How many proxies stand before the gateway, whose X-Forwarded-For then names the client. */
  trustedProxies: number;
  ownerName: string;
  browser?: string;
  dataDir: string;
  ownerToken?: string;
  natsServerPath?: string;
  natsUrls?: string[];
  databaseUrl?: string;
  modelServer?: ModelServer;
  /** The server as it would be with a pasted key. Absent where the settings give the key themselves. */
  modelServerWith?: (apiKey: string) => ModelServer;
  /** The most that this process has in flight. */
  modelCalls: number;
  drainMs: number;
  metricsPort?: number;
  logFormat: 'text' | 'json';
  roster: string[];
  modelOf: (agent: string) => ModelChoice;
  prices: Record<string, Price>;
}

/** From the environment, then `.env` in the given folder. A blank value counts as not set. */
export function loadSettings(
  given: NodeJS.ProcessEnv = process.env,
  folder = process.cwd(),
  { configMayBeAbsent = false } = {},
): Settings {
  const all = { ...parseFile(resolve(folder, '.env'), parseEnv), ...withoutBlanks(given) };
  const env = validated(environment, withoutBlanks(all), 'The settings');
  const configPath = resolve(folder, env.MUTIRAO_CONFIG ?? 'mutirao.config.json');
  const { agents, prices, sites, codebases } = readConfig(
    configPath,
    !!env.MUTIRAO_CONFIG && !configMayBeAbsent,
  );
  const port = env.PORT ?? 4700;
  const dataDir = resolve(folder, env.MUTIRAO_DATA_DIR);
  const apiKey = env.ANTHROPIC_API_KEY ?? readSavedKey(dataDir);
  const serverWith = (key: string) => ({
    apiKey: key,
    baseUrl: env.ANTHROPIC_BASE_URL,
    idleMs: env.MUTIRAO_MODEL_IDLE_SECONDS * 1000,
  });

  const publicUrl = (boundPort = port) =>
    new URL(env.MUTIRAO_PUBLIC_URL ?? `http://${inUrl(env.HOST)}:${boundPort}`).origin;
  const sitesPort = env.MUTIRAO_SITES_PORT ?? (port === 0 ? 0 : port + 1);
  const declared = Object.entries(sites).map(([id, site]) => ({
    ...site,
    id,
    name: site.name ?? id,
    path: resolve(dirname(configPath), site.path),
  }));

  return {
    host: env.HOST,
    port,
    portIsSet: env.PORT !== undefined,
    publicUrl,
    sitesPort,
    sitesUrl: (boundPort = sitesPort) =>
      new URL(env.MUTIRAO_SITES_URL ?? `http://${new URL(publicUrl()).hostname}:${boundPort}`).origin,
    sites: webDesigner.id in agents ? (declared.length > 0 ? declared : [exampleSite(dataDir)]) : [],
    configPath,
    codebases: Object.entries(codebases).map(([id, codebase]) => ({
      ...codebase,
      id,
      path: resolve(dirname(configPath), codebase.path),
    })),
    trustedProxies: env.MUTIRAO_TRUSTED_PROXIES,
    ownerName: env.MUTIRAO_OWNER_NAME,
    browser: env.MUTIRAO_BROWSER,
    dataDir,
    ownerToken: env.MUTIRAO_OWNER_TOKEN,
    natsServerPath: env.MUTIRAO_NATS_SERVER,
    natsUrls: env.NATS_URL,
    databaseUrl: env.DATABASE_URL,
    // A local server may need no key, but without one the SDK would look for other credentials.
    modelServer: (apiKey ?? env.ANTHROPIC_BASE_URL) ? serverWith(apiKey ?? 'no-key-configured') : undefined,
    modelServerWith: env.ANTHROPIC_API_KEY === undefined ? serverWith : undefined,
    modelCalls: env.MUTIRAO_MODEL_CALLS,
    drainMs: env.MUTIRAO_DRAIN_SECONDS * 1000,
    metricsPort: env.MUTIRAO_METRICS_PORT,
    logFormat: env.MUTIRAO_LOG_FORMAT,
    roster: agentIds.filter((agent) => agent in agents),
    modelOf: (agent) => {
      const { model = env.MUTIRAO_MODEL, ...sizes } = agents[agent] ?? defaultAgentConfig;
      return { model, ...sizes };
    },
    prices,
  };
}

export const exampleSiteId = 'example';

const exampleSite = (dataDir: string): Site => ({
  ...siteOf(exampleSiteId, {
    path: join(dataDir, 'example-site'),
    name: 'Roda Livre',
    changelog: 'changelog.html',
    qa: { autofix: [] },
  }),
  scripted: true,
});

const withoutBlanks = (env: NodeJS.ProcessEnv) =>
  Object.fromEntries(
    Object.entries(env).flatMap(([name, value]) => (value?.trim() ? [[name, value.trim()]] : [])),
  );

function inUrl(host: string): string {
  if (host === '0.0.0.0' || host === '::') return '127.0.0.1';
  return isIPv6(host) ? `[${host}]` : host;
}
