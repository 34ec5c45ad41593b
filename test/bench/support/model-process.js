// The scripted model in a process of its own. Given a pace, it also notes when each request came and each delta left.
import { ServerResponse } from 'node:http';
import { startScriptedModel } from '#scripted-model';
import { nowMs, turnScript } from './words.js';

const deltaDelayMs = Number(process.env.DELTA_DELAY_MS ?? 0);
const times = { requests: {}, deltas: {} };

function pacedScript(request) {
  if (request.lastText) times.requests[request.lastText.slice(-300)] = nowMs();
  return { ...turnScript(request), deltaDelayMs };
}

if (deltaDelayMs > 0) {
  for (const method of ['write', 'end']) {
    const send = ServerResponse.prototype[method];
    ServerResponse.prototype[method] = function (chunk, ...rest) {
      const [, text] = /"text_delta","text":"([^"]*)"/.exec(chunk) ?? [];
      if (text) times.deltas[text] = nowMs();
      return send.call(this, chunk, ...rest);
    };
  }
}

const { url, apiKey } = await startScriptedModel({
  script: deltaDelayMs > 0 ? pacedScript : turnScript,
  contextTokens: 1_000_000,
});
process.on('message', () => process.send(times)).on('disconnect', () => process.exit());
process.send({ url, apiKey });
