import { type Bus, Deltas, EventLog, LiveFeed, Objects } from '#log';
import type { Database } from '#projection';
import type { ModelServer, Settings } from '#settings';
import { Metrics } from './metrics.js';
import { ModelSlots } from './model-slots.js';

/** The connections of one process. Its services share them, and still speak to each other only over the bus. */
export class Runtime {
  /** It changes when the owner pastes a key. */
  modelServer?: ModelServer;
  /** Where live sites are served. It changes when this process has bound a port that the system chose. */
  sitesUrl: string;
  readonly modelSlots: ModelSlots;
  readonly metrics: Metrics;
  /** Each takes no more work when called, and resolves once it has finished or handed back what it had. */
  readonly workers = new Set<() => Promise<void>>();
  isDraining = false;

  private constructor(
    readonly settings: Settings,
    readonly bus: Bus,
    readonly database: Database,
    readonly log: EventLog,
    readonly feed = new LiveFeed(log),
    readonly deltas = new Deltas(bus),
    readonly objects = new Objects(bus),
    /** Each service of this process adds a check of whether it can do all its work. */
    readonly readiness = new Map<string, () => boolean>(),
  ) {
    this.modelServer = settings.modelServer;
    this.sitesUrl = settings.sitesUrl();
    this.modelSlots = new ModelSlots(settings.modelCalls);
    this.metrics = new Metrics(this.modelSlots, feed);
    log.onAppend = (append) => this.metrics.appended(append);
  }

  static async open(settings: Settings, bus: Bus, database: Database): Promise<Runtime> {
    const runtime = new Runtime(settings, bus, database, await EventLog.open(bus));
    await runtime.feed.start();
    return runtime;
  }

  async drain(): Promise<void> {
    this.isDraining = true;
    await Promise.all([...this.workers].map((drain) => drain()));
  }

  /** What this process is waiting for; nothing once it is ready. */
  async notReady(): Promise<string[]> {
    if (this.isDraining) return ['its own shutdown'];
    const hasLog = await this.log.lastStreamSeq().then(
      () => true,
      () => false,
    );
    const services = [...this.readiness].flatMap(([name, isReady]) => (isReady() ? [] : name));
    return hasLog ? services : ['the log', ...services];
  }
}
