import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { NestFactory } from '@nestjs/core';
import type { NestExpressApplication } from '@nestjs/platform-express';
import type { OpenAPIObject } from '@nestjs/swagger';
import type { RequestHandler } from 'express';
import helmet from 'helmet';
import { type Runtime, ServiceModule } from '#service';
import { listenError, packageVersion } from '#settings';
import { Streams } from './events/streams.js';
import { gateway } from './gateway.js';
import { finishRequests } from './http/finish-requests.js';
import { jsonBody } from './http/json-body.js';
import { knownHosts } from './http/known-hosts.js';
import { describeApi } from './http/openapi.js';
import { ProblemFilter } from './http/problem.js';
import { requests } from './http/requests.js';
import { InputValidation } from './http/validation.js';
import { ApiDescription } from './system/system.controller.js';
import { webClient } from './web/web-client.js';

const noStore: RequestHandler = (_, response, next) => {
  response.setHeader('Cache-Control', 'no-store');
  next();
};

export interface Gateway {
  url: string;
  /** Stops listening, sends the streams' readers elsewhere, and resolves once every request is answered. */
  drain(): Promise<void>;
  close(): Promise<void>;
}

export async function startGateway(runtime: Runtime): Promise<Gateway> {
  const { host, port, publicUrl } = runtime.settings;
  const app = await NestFactory.create<NestExpressApplication>(ServiceModule.of(gateway, runtime), {
    bodyParser: false,
    abortOnError: false,
    forceCloseConnections: true,
  });
  app.set('etag', false);
  app.set('trust proxy', runtime.settings.trustedProxies);
  app.use(requests(runtime));
  app.use(helmet({ contentSecurityPolicy: { useDefaults: false, directives: { defaultSrc: ["'none'"] } } }));
  app.use(knownHosts(publicUrl()));
  app.use('/api', noStore, jsonBody);
  app.use(webClient(runtime));
  app.useGlobalPipes(new InputValidation()).useGlobalFilters(new ProblemFilter());

  let document: OpenAPIObject | undefined;
  app.get(ApiDescription).get = () => (document ??= describeApi(app, packageVersion));

  try {
    // Not `app.listen`, which would log a port in use before the sentence that explains it.
    const server = (await app.init()).getHttpServer();
    await once(server.listen(port, host), 'listening');
    return {
      url: publicUrl((server.address() as AddressInfo).port),
      drain: () => finishRequests(server, () => app.get(Streams).closeAll()),
      close: () => app.close(),
    };
  } catch (error) {
    await app.close();
    throw listenError(error, runtime.settings);
  }
}

/** The OpenAPI document, without starting anything. */
export async function openApiDocument(): Promise<OpenAPIObject> {
  const app = await NestFactory.create(ServiceModule.of(gateway, {} as Runtime), {
    preview: true,
    logger: false,
  });
  return describeApi(app, packageVersion);
}
