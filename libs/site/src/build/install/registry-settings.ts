import { existsSync } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
import { runCommand } from '#settings';
import { SiteFailure } from '../../site-failure.js';

export interface RegistrySettings {
  npmrc: string;
  env: Record<string, string>;
  /** The certificates that the settings name. */
  readable: string[];
}

const NPM_SETTING = /^((@[^:]+:)?registry|proxy|https-proxy|noproxy|cafile|ca|strict-ssl|nodedir)$/;
const ADDRESS_VARIABLE = /^((https?|no)_proxy|COREPACK_(NPM_REGISTRY|INTEGRITY_KEYS))$/i;
const CERTIFICATE_VARIABLE = /^(NODE_EXTRA_CA_CERTS|SSL_CERT_FILE|SSL_CERT_DIR)$/;

const withoutCredentials = (address: string) => address.replace(/^(\w+:\/\/)?[^/]*@/, '$1');

/** How this machine reaches its registry, by an allow-list, so that no token or password comes along. */
export async function readRegistrySettings(): Promise<RegistrySettings> {
  const configuration = await npmConfiguration();
  // npm withholds an address that holds a password. Going on would quietly fetch from the public registry.
  if (configuration && !configuration.registry) {
    throw new SiteFailure(
      'install_failed',
      "The address of this machine's npm registry holds a password, and installs are given none. Set `registry` to the bare address.",
    );
  }
  const settings = Object.entries(configuration ?? {}).filter(([key]) => NPM_SETTING.test(key));
  const lines = settings.flatMap(([key, setting]) =>
    [setting]
      .flat()
      .filter((value) => value !== null && value !== '')
      .map((value) =>
        typeof value === 'string' && /registry|proxy/.test(key) ? withoutCredentials(value) : value,
      )
      .map((value) => `${key}${Array.isArray(setting) ? '[]' : ''}=${JSON.stringify(value)}`),
  );

  const env: Record<string, string> = {};
  const certificates = settings.filter(([key]) => key === 'cafile').map(([, path]) => String(path));
  for (const [name, value = ''] of Object.entries(process.env)) {
    if (ADDRESS_VARIABLE.test(name)) env[name] = withoutCredentials(value);
    if (!CERTIFICATE_VARIABLE.test(name)) continue;
    env[name] = value;
    certificates.push(value);
  }
  // Those in the system's store are in sight already, and may be links that cannot be mounted on.
  const readable = certificates.filter(
    (path) =>
      isAbsolute(path) &&
      !/^\/(usr\/(lib|share)|etc\/(ssl\/certs|pki\/(tls\/certs|ca-trust)))(\/|$)/.test(path),
  );
  return {
    npmrc: [...lines, 'audit=false', 'fund=false', 'update-notifier=false', ''].join('\n'),
    env,
    readable: [...new Set(readable)],
  };
}

async function npmConfiguration(): Promise<Record<string, unknown> | undefined> {
  const besideNode = join(dirname(process.execPath), 'npm');
  try {
    // From the root folder, so that no project's settings apply.
    const options = { cwd: '/', timeout: 30_000 };
    const printed = await runCommand(
      existsSync(besideNode) ? besideNode : 'npm',
      ['config', 'list', '--json'],
      options,
    );
    return JSON.parse(printed) as Record<string, unknown>;
  } catch {
    // The install may not need npm. If it does, its own log says what is wrong.
    return undefined;
  }
}
