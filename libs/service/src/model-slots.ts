type Release = () => void;

/** The most of a bound that one project or site may hold, so that one that is stuck leaves room for others. */
export const shareOf = (bound: number): number => Math.ceil(bound / 2);

/** The bound on a process's model calls in flight, whichever of its services makes them. */
export class ModelSlots {
  inFlight = 0;
  private readonly held = new Map<string, number>();
  private readonly waiting = new Set<{ subject: string; grant: () => void }>();

  constructor(private readonly bound: number) {}

  /** In order of arrival. Undefined if the signal fires first. */
  async take(subject: string, signal: AbortSignal): Promise<Release | undefined> {
    if (signal.aborted) return undefined;
    if (this.hasRoomFor(subject)) return this.occupy(subject);
    return new Promise((resolve) => {
      const leave = (release?: Release) => {
        this.waiting.delete(waiter);
        signal.removeEventListener('abort', giveUp);
        resolve(release);
      };
      const giveUp = () => leave();
      const waiter = { subject, grant: () => leave(this.occupy(subject)) };
      this.waiting.add(waiter);
      signal.addEventListener('abort', giveUp);
    });
  }

  private hasRoomFor(subject: string): boolean {
    return this.inFlight < this.bound && (this.held.get(subject) ?? 0) < shareOf(this.bound);
  }

  private occupy(subject: string): Release {
    this.count(subject, 1);
    return () => {
      this.count(subject, -1);
      for (const waiter of this.waiting) if (this.hasRoomFor(waiter.subject)) waiter.grant();
    };
  }

  private count(subject: string, change: number): void {
    const held = (this.held.get(subject) ?? 0) + change;
    this.inFlight += change;
    if (held === 0) this.held.delete(subject);
    else this.held.set(subject, held);
  }
}
