import { Logger } from '@nestjs/common';
import { Counter, Gauge, Histogram, Registry } from 'prom-client';
import type { NewEvent } from '#domain';
import type { Append } from '#log';

interface Follows {
  streamSeq: number;
}

interface ModelCall {
  correlationId?: string;
  subject: string;
  agent: string;
  model: string;
  outcome: string;
  ms: number;
}

interface Answer {
  correlationId: string;
  method: string;
  /** The pattern, since a path or a query can hold a secret or a person's text. */
  route: string;
  status: number;
  ms: number;
}

/** What one process does, counted and logged. No label holds an id, so the series are bounded. */
export class Metrics {
  readonly registry = new Registry();
  readonly projections = new Map<string, Follows>();
  readonly failures = this.counter('failures', 'Jobs, commands and projections that threw', 'service', 'of');
  readonly openStreams = this.gauge('open_streams', 'Open SSE streams');
  private readonly commands = this.counter('commands', 'HTTP requests that write', 'route', 'status');
  private readonly turns = this.counter('turns', 'Turns that ended', 'agent', 'outcome');
  private readonly modelCalls = this.counter('model_calls', 'Model calls', 'agent', 'outcome');
  private readonly tokens = this.counter('model_tokens', 'Tokens charged', 'agent', 'kind');
  private readonly cost = this.counter('model_cost_usd', 'What model calls cost', 'agent');
  private readonly conflicts = this.counter('append_conflicts', 'Appends that another writer came before');
  private readonly appendFailures = this.counter('append_failures', 'Appends that the log did not take');
  private readonly appendSeconds = new Histogram({
    name: 'mutirao_append_seconds',
    help: 'From sending a commit to its acknowledgement',
    buckets: [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 2.5, 10],
    registers: [this.registry],
  });
  private readonly inFlight = this.gauge('model_calls_in_flight', 'Model calls in flight');
  private readonly lag = this.gauge('projection_lag', 'Commits that a projection has yet to save', 'service');
  private readonly logger = new Logger('trace');

  constructor(
    private readonly slots: { inFlight: number },
    private readonly feed: Follows,
  ) {}

  /** In Prometheus's format. It asks nothing of NATS or Postgres, so it answers while they are away. */
  text(): Promise<string> {
    this.inFlight.set(this.slots.inFlight);
    for (const [service, { streamSeq }] of this.projections)
      this.lag.set({ service }, Math.max(this.feed.streamSeq - streamSeq, 0));
    return this.registry.metrics();
  }

  answered(answer: Answer): void {
    const { method, route, status } = answer;
    if (['POST', 'PUT', 'PATCH', 'DELETE'].includes(method))
      this.commands.inc({ route: `${method} ${route}`, status });
    this.logger.log('request', answer);
  }

  modelCalled(call: ModelCall): void {
    this.modelCalls.inc({ agent: call.agent, outcome: call.outcome });
    this.logger.log('model call', call);
  }

  /** Turns and spend are counted as they land, so each counts once over all replicas. */
  appended({ subject, commit, outcome, ms }: Append): void {
    if (outcome !== 'landed') {
      (outcome === 'conflict' ? this.conflicts : this.appendFailures).inc();
      return;
    }
    this.appendSeconds.observe(ms / 1000);
    const types = new Set<string>();
    for (const event of commit.events as NewEvent[]) {
      types.add(event.type);
      if (event.type === 'model.called') this.charged(event);
      if (event.type === 'turn.ended')
        this.turns.inc({ agent: event.payload.agent, outcome: event.payload.outcome });
    }
    const { correlationId, seq } = commit;
    this.logger.log('commit', { correlationId, subject, seq, types: [...types], ms });
  }

  private charged({ payload: { agent, usage, costMicros } }: NewEvent<'model.called'>): void {
    this.cost.inc({ agent }, costMicros / 1_000_000);
    this.tokens.inc({ agent, kind: 'input' }, usage.inputTokens);
    this.tokens.inc({ agent, kind: 'output' }, usage.outputTokens);
    this.tokens.inc({ agent, kind: 'cache_read' }, usage.cacheReadTokens);
    this.tokens.inc({ agent, kind: 'cache_write' }, usage.cacheWriteTokens);
  }

  private counter<Label extends string>(name: string, help: string, ...labelNames: Label[]) {
    return new Counter({ name: `mutirao_${name}_total`, help, labelNames, registers: [this.registry] });
  }

  private gauge<Label extends string>(name: string, help: string, ...labelNames: Label[]) {
    return new Gauge({ name: `mutirao_${name}`, help, labelNames, registers: [this.registry] });
  }
}
