import { once } from 'node:events';
import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import { text } from 'node:stream/consumers';

/**
 * As much of `fetch` as the SDK needs for a streamed call. The built-in one wraps both bodies in web streams,
 * which doubles what a call costs this process. It follows no redirect, so the key goes to no other host.
 */
export async function plainFetch(address: string | URL | Request, init: RequestInit = {}): Promise<Response> {
  const url = address as string;
  const request = (url.startsWith('https:') ? https : http).request(url, {
    method: init.method,
    headers: Object.fromEntries(init.headers as Headers),
    signal: init.signal ?? undefined,
  });
  // Once there is a response, a failure reaches whoever reads its body.
  request.on('error', () => undefined).end(init.body);
  const [body] = (await once(request, 'response')) as [IncomingMessage];
  const status = body.statusCode ?? 0;
  const headers = new Headers(body.headers as Record<string, string>);
  return { url, status, ok: status < 300, headers, body, text: () => text(body) } as unknown as Response;
}
