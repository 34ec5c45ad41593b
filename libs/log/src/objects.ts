import { type ObjectStore, Objm } from '@nats-io/obj';
import type { Bus } from './bus.js';
import { orUnavailable } from './streams.js';

/** What is too large or too binary for an event: images, screenshots, diffs and build logs. */
export class Objects {
  private opening?: Promise<ObjectStore>;

  constructor(private readonly bus: Bus) {}

  async put(name: string, bytes: Uint8Array, metadata?: Record<string, string>): Promise<void> {
    await orUnavailable((await this.store()).putBlob({ name, metadata }, bytes));
  }

  async get(name: string): Promise<Buffer | undefined> {
    const bytes = await orUnavailable((await this.store()).getBlob(name));
    return bytes ? Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length) : undefined;
  }

  async metadataOf(name: string): Promise<Record<string, string> | undefined> {
    return (await orUnavailable((await this.store()).info(name)))?.metadata;
  }

  async names(): Promise<string[]> {
    return (await orUnavailable((await this.store()).list())).map(({ name }) => name);
  }

  private store(): Promise<ObjectStore> {
    const { jetStream, replicas } = this.bus;
    this.opening ??= orUnavailable(new Objm(jetStream).create('MUTIRAO_OBJECTS', { replicas })).catch(
      (error: unknown) => {
        this.opening = undefined;
        throw error;
      },
    );
    return this.opening;
  }
}
