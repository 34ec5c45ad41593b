// The least HTTP and SSE that lets a client send a message and watch its turn, as it does with Mutirão.
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

const coalesceMs = 20;

/** `runTurn(id, text, onText)` resolves when the turn is over. */
export function serve(runTurn) {
  const streams = new Map();
  const send = (id, data) => streams.get(id).write(`data: ${JSON.stringify(data)}\n\n`);

  async function turn(id, text) {
    let [waiting, timer] = ['', undefined];
    const flush = () => {
      clearTimeout(timer);
      if (waiting) send(id, { type: 'agent.delta', payload: { text: waiting } });
      [waiting, timer] = ['', undefined];
    };
    const outcome = await runTurn(id, text, (delta) => {
      waiting += delta;
      timer ??= setTimeout(flush, coalesceMs);
    }).then(
      () => 'done',
      (error) => String(error),
    );
    flush();
    send(id, { type: 'turn.ended', payload: { outcome } });
  }

  const server = createServer({ keepAliveTimeout: 0 }, async (request, response) => {
    const [, id] = request.url.split('/');
    if (request.method === 'GET') {
      streams.set(id, response);
      response.writeHead(200, { 'Content-Type': 'text/event-stream' }).write(':\n\n');
      return;
    }
    const { text } = await json(request);
    response.writeHead(202).end();
    await turn(id, text);
  });
  server.listen(0, '127.0.0.1', () => process.send({ url: `http://127.0.0.1:${server.address().port}` }));
  process.on('disconnect', () => process.exit());
}

/** The same model, identity and tools as Criativo's, so that every contender sends requests of one size. */
export const setup = () => JSON.parse(process.env.AGENT_SETUP);
