import type { AgentDelta } from '#domain';
import type { Bus } from './bus.js';

/** Streamed text, over core NATS: at most once, and never stored. */
export class Deltas {
  constructor(private readonly bus: Bus) {}

  publish(delta: AgentDelta): void {
    this.bus.connection.publish(`delta.${delta.projectId}`, JSON.stringify(delta));
  }

  listen(projectId: string, listener: (delta: AgentDelta) => void): () => void {
    const subscription = this.bus.connection.subscribe(`delta.${projectId}`, {
      callback: (error, message) => {
        if (!error) listener(message.json());
      },
    });
    return () => subscription.unsubscribe();
  }
}
