import express, { type RequestHandler } from 'express';
import { limits } from '#domain';
import { Problem } from './problem.js';

// Whatever its Content-Type, since `curl -d` sends JSON as a form. The origin check is what guards cookies.
const parse = express.json({ limit: limits.jsonBodyBytes, type: () => true });

export const jsonBody: RequestHandler = (request, response, next) => {
  if (/^\/sites\/[^/]+\/images\/?$/i.test(request.path)) {
    next();
    return;
  }
  parse(request, response, (error?: unknown) => {
    next(
      error instanceof SyntaxError
        ? new Problem('invalid_json', `The body must be a JSON object: ${error.message}.`)
        : error,
    );
  });
};
