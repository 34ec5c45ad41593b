import compression from 'compression';
import express, { type Request, type RequestHandler, Router } from 'express';
import { contentSecurityPolicy } from 'helmet';
import type { Runtime } from '#service';
import { packagePath } from '#settings';

const root = packagePath('dist', 'web');
const gatewayPaths = /^\/(api|assets|sign-in|healthz|readyz)(\/|$)/;

const self = ["'self'"];
const none = ["'none'"];
const policyFramedBy = (ancestor: () => string) =>
  contentSecurityPolicy({
    useDefaults: false,
    directives: {
      defaultSrc: none,
      scriptSrc: self,
      styleSrc: self,
      fontSrc: self,
      connectSrc: self,
      frameSrc: self,
      // The design system's icons are data URLs.
      imgSrc: [...self, 'data:'],
      baseUri: none,
      formAction: none,
      frameAncestors: [ancestor],
    },
  });

/** Exactly the addresses at which the client shows the console's panel and nothing else. */
const consolePanel = /^\/console\/[a-z0-9-]+$/;

const allowFraming: RequestHandler = (_, response, next) => {
  response.removeHeader('X-Frame-Options');
  next();
};

/** A browser that is navigating names HTML; a script that takes anything does not. */
export const asksForPage = (request: Request): boolean => request.accepts(['json', 'html']) === 'html';

const onlyPages: RequestHandler = (request, _, next) => {
  const isRead = request.method === 'GET' || request.method === 'HEAD';
  next(isRead && !gatewayPaths.test(request.path) ? undefined : 'router');
};

const page: RequestHandler = (_, response) => {
  response.sendFile('index.html', { root, headers: { 'Cache-Control': 'no-cache' } });
};

/** The built client. Every path that is not the gateway's own gets its one page, which routes by itself. */
export function webClient(runtime: Runtime): Router {
  // Asset names hold a hash of their content.
  const assets = express.static(packagePath('dist', 'web', 'assets'), { immutable: true, maxAge: '1y' });
  // Read for each request: the server of live sites may get its port after the gateway has started.
  const framedBySites = policyFramedBy(() => new URL(runtime.sitesUrl).origin);
  return Router()
    .use('/assets', compression(), assets)
    .get(consolePanel, allowFraming, framedBySites, page)
    .use(
      onlyPages,
      policyFramedBy(() => "'none'"),
      page,
    );
}
