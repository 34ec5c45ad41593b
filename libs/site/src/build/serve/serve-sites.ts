import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import send from 'send';
import { isFile } from '../files.js';
import { decode, isHtml, resolvePath } from './resolve-path.js';

export interface ServeOptions {
  host: string;
  port: number;
  defaultName: () => string | undefined;
  directoryOf: (name: string) => Promise<string | undefined>;
  /** Markup to add to an HTML page. */
  inject?: (request: IncomingMessage, name: string) => string | undefined;
  /** Files served at exact paths. */
  own?: Record<string, { type: string; body: string }>;
}

export interface SiteServer {
  port: number;
  close(): Promise<void>;
}

const NAMED = /^\/_\/([^/]+)(\/.*)?$/;
const HTML = 'text/html; charset=utf-8';
const TEXT = 'text/plain; charset=utf-8';

/** Serves the build called `name` at `/_/<name>/`, and the default one at `/` too. */
export async function serveSites(options: ServeOptions): Promise<SiteServer> {
  const server = createServer((request, response) => {
    // One URL means another file after each publish, and for each Referer.
    response.setHeader('Cache-Control', 'no-store').setHeader('X-Content-Type-Options', 'nosniff');
    answer(options, request, response).catch(() => {
      if (response.headersSent) response.destroy();
      else reply(response, 500, TEXT, 'This page could not be read.');
    });
  });
  await once(server.listen(options.port, options.host), 'listening');
  return {
    port: (server.address() as AddressInfo).port,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve()).closeAllConnections();
      }),
  };
}

async function answer(
  options: ServeOptions,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<ServerResponse> {
  if (request.method !== 'GET' && request.method !== 'HEAD') {
    return reply(response.setHeader('Allow', 'GET, HEAD'), 405, TEXT, 'This site can only be read.');
  }
  // It would go on answering from its own cache, for every site on this origin.
  if (request.headers['service-worker']) return reply(response, 403, TEXT, 'Service workers are off here.');

  const url = new URL(`http://site/${request.url ?? ''}`);
  // Two leading slashes would make a redirect name another host.
  const path = url.pathname.replace(/^\/+/, '/');
  const own = options.own?.[path];
  if (own) return reply(response, 200, own.type, own.body);

  const named = NAMED.exec(path);
  if (named && !named[2]) return redirect(response, `${path}/${url.search}`);
  const referring = named ? undefined : referringName(request);
  if (referring) return redirect(response, `/_/${referring}${path}${url.search}`);

  const name = named ? decode(named[1] ?? '') : options.defaultName();
  // Asked once, so that a publish in mid-request cannot mix two builds.
  const directory = name && !/^\.|[/\\\0]/.test(name) ? await options.directoryOf(name) : undefined;
  if (!name || !directory) return reply(response, 404, TEXT, 'Nothing is published here.');

  const hasFile = (file: string) => isFile(join(directory, file));
  const found = resolvePath(named?.[2] ?? path, hasFile);
  if (found?.needsSlash) return redirect(response, `${path}/${url.search}`);
  const file = found?.file ?? resolvePath('/404', hasFile)?.file ?? '';
  if (!found && !isHtml(file)) return reply(response, 404, TEXT, 'There is no such page.');

  const markup = isHtml(file) ? options.inject?.(request, name) : undefined;
  if (!found || markup) {
    return reply(
      response,
      found ? 200 : 404,
      HTML,
      withMarkup(await readFile(join(directory, file)), markup),
    );
  }
  const uncached = { cacheControl: false, etag: false, lastModified: false };
  return send(request, encodeURIComponent(file), { ...uncached, root: directory, dotfiles: 'allow' }).pipe(
    response,
  );
}

function referringName({ headers: { referer = '', host } }: IncomingMessage): string | undefined {
  const from = URL.canParse(referer) ? new URL(referer) : undefined;
  return from && from.host === host ? NAMED.exec(from.pathname)?.[1] : undefined;
}

/** On bytes, so that the page's own stay as they are, whatever their encoding. */
function withMarkup(page: Buffer, markup = ''): Buffer {
  const end = [...page.toString('latin1').matchAll(/<\/body\s*>/gi)].at(-1)?.index ?? page.length;
  return Buffer.concat([page.subarray(0, end), Buffer.from(markup), page.subarray(end)]);
}

function redirect(response: ServerResponse, location: string): ServerResponse {
  return response.writeHead(302, { Location: location }).end();
}

function reply(
  response: ServerResponse,
  status: number,
  type: string,
  body: string | Buffer,
): ServerResponse {
  return response
    .writeHead(status, { 'Content-Type': type, 'Content-Length': Buffer.byteLength(body) })
    .end(body);
}
