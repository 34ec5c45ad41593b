import { once } from 'node:events';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { limits } from '#domain';
import { SetupError } from '#settings';
import { chooseProject } from '../choose-project.js';
import { GatewayClient } from '../gateway-client.js';
import { Claims } from '../mcp/claims.js';
import { mcpServer } from '../mcp/server.js';
import { Workbench } from '../mcp/workbench.js';
import { stopSignal } from '../stop-signal.js';

export interface McpOptions {
  project?: string;
  feature?: string;
  lease?: string;
}

/** It runs in the coding agent's folder, whose `.env` is some other product's, so it reads the environment alone. */
export async function mcp({ project, feature, lease }: McpOptions): Promise<void> {
  const { least, usual, most } = limits.leaseSeconds;
  const seconds = Number(lease ?? usual);
  if (!Number.isInteger(seconds) || seconds < least || seconds > most) {
    throw new SetupError(`--lease must be a whole number of seconds from ${least} to ${most}.`);
  }
  const { MUTIRAO_URL: url = 'http://127.0.0.1:4700', MUTIRAO_TOKEN: token } = process.env;
  if (!URL.canParse(url)) throw new SetupError('MUTIRAO_URL must be a URL such as http://127.0.0.1:4700.');
  if (!token?.trim())
    throw new SetupError(
      "Set MUTIRAO_TOKEN to a token for a coding agent. The approved plan's page makes one.",
    );

  const gateway = new GatewayClient({ url: new URL(url).origin, token: token.trim() });
  const bench = new Workbench(gateway, (await chooseProject(gateway, project)).id, feature);
  const claims = new Claims(bench, seconds);
  const server = mcpServer(bench, claims);
  const ended = Promise.race([once(process.stdin, 'end'), stopSignal()]);
  await server.connect(new StdioServerTransport());
  await ended;
  await claims.releaseAll();
  await server.close();
}
