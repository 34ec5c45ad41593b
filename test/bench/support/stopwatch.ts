import type { Client } from '../../support/client.js';
import { median, report } from '../figures.js';

/** Times by name and by size of input, for one table. */
export class Stopwatch {
  size = '';
  private readonly times = new Map<string, Record<string, number[]>>();
  private readonly requested: string[] = [];

  constructor(private readonly client: () => Client) {}

  async time<T>(name: string, work: () => PromiseLike<T>): Promise<T> {
    const began = performance.now();
    const result = await work();
    const bySize = this.times.get(name) ?? {};
    (bySize[this.size] ??= []).push(performance.now() - began);
    this.times.set(name, bySize);
    return result;
  }

  /** One request that must succeed. Its reply is parsed after the clock has stopped. */
  async request(method: string, path: string, body?: object): Promise<any> {
    const name = `${method} ${path}`
      .replace(/\/api\/projects\/[^/?]+/, 'P')
      .replace(/P\/sessions\/[^/?]+/, 'S')
      .replace(/\/api\/sites\/[^/?]+/, 'W')
      .replace(/[0-9a-f-]{36}|\b[A-Z]{2}-\d+|(?<=files\/).+/g, ':id');
    const reply = await this.time(name, () =>
      this.client()
        .send(method.toLowerCase() as any, path, body)
        .responseType('blob'),
    );
    if (!reply.ok) throw new Error(`${name} got ${reply.status}: ${reply.body}`);
    this.requested.push(`${method} ${path.replace(/\?.*/, '')}`);
    return reply.type === 'application/json' ? JSON.parse(reply.body) : reply.body;
  }

  async read(path: string): Promise<any> {
    for (let count = 0; count < 4; count++) await this.request('GET', path);
    return this.request('GET', path);
  }

  /** The slowest on large inputs first, then the routes that the run never called. */
  async print(): Promise<void> {
    const of = (times?: number[]) => (times ? Math.round(median(times)) : NaN);
    const rows = [...this.times].map(([name, { small, large }]) => ({
      name,
      small: of(small),
      large: of(large),
    }));
    for (const { name, small, large } of rows.sort((a, b) => b.large - a.large))
      report(name, `${small} ms small, ${large} ms large`);

    const { paths } = (await this.client().get('/api/openapi.json')).body;
    const routes = Object.entries(paths).flatMap(([path, methods]) =>
      Object.keys(methods).map((method) => `${method.toUpperCase()} ${path}`),
    );
    const isTimed = (route: string) =>
      this.requested.some((line) => new RegExp(`^${route.replace(/\{\w+\}/g, '[^/]+')}$`).test(line));
    report('not timed as a request', routes.filter((route) => !isTimed(route)).join(', '));
  }
}
