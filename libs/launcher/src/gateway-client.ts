import { SetupError } from '#settings';

export interface Gateway {
  url: string;
  token: string;
}

/** The HTTP API as any script uses it. A refusal is thrown as the gateway's own sentence. */
export class GatewayClient {
  constructor(private readonly gateway: Gateway) {}

  async request(method: 'GET' | 'POST' | 'DELETE', path: string, body?: object): Promise<Response> {
    const { url, token } = this.gateway;
    const isBytes = body instanceof Uint8Array;
    const response = await fetch(`${url}/api${path}`, {
      method,
      headers: {
        Authorization: `Bearer ${token}`,
        'Content-Type': isBytes ? 'application/octet-stream' : 'application/json',
      },
      body: isBytes ? new Uint8Array(body) : body && JSON.stringify(body),
    }).catch((cause: unknown) => {
      throw new SetupError(`Mutirão is not running at ${url}. Start it with "mutirao start".`, { cause });
    });
    if (response.ok) return response;
    const problem = (await response.json().catch(() => undefined)) as { detail?: string } | undefined;
    throw new SetupError(problem?.detail ?? `${method} ${response.url} gave ${response.status}.`);
  }

  async json<Reply>(method: 'GET' | 'POST', path: string, body?: object): Promise<Reply> {
    return (await (await this.request(method, path, body)).json()) as Reply;
  }
}
