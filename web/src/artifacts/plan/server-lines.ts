interface Connection {
  url: string;
  token: string;
  projectId: string;
  featureNumber: number;
}

/** What adds the MCP server to each coding agent. docs/mcp.md gives the same. */
export function serverLines({ url, token, projectId, featureNumber }: Connection) {
  const env = { MUTIRAO_URL: url, MUTIRAO_TOKEN: token };
  const command = 'mutirao';
  const args = ['mcp', '--project', projectId, '--feature', String(featureNumber)];
  const variables = Object.entries(env).map(([name, value]) => `-e ${name}=${value}`);
  return {
    claudeCode: ['claude mcp add mutirao', ...variables, '--', command, ...args].join(' '),
    cursor: JSON.stringify({ mcpServers: { mutirao: { command, args, env } } }, null, 2),
  };
}
