import { get } from 'node:http';
import { createInterface } from 'node:readline';
import { ownerToken } from './client.js';

/** Reads a project's stream as a client would, keeping each message with the id that it came under. */
export function readStream(url: string, headers = {}, onData?: (data: any) => unknown) {
  const messages: { id?: number; data: any }[] = [];
  const request = get(url, { headers: { Authorization: `Bearer ${ownerToken}`, ...headers } });
  request.on('error', () => undefined);
  const opened = new Promise<import('node:http').IncomingMessage>((resolve) =>
    request.on('response', resolve),
  );
  void opened.then((response) => {
    let id: number | undefined;
    createInterface(response)
      .on('error', () => undefined)
      .on('line', (line) => {
        if (line.startsWith('id: ')) id = Number(line.slice(4));
        if (line.startsWith('data: ')) messages.push({ id, data: JSON.parse(line.slice(6)) });
        if (line.startsWith('data: ')) onData?.(messages.at(-1).data);
        if (line === '') id = undefined;
      });
  });
  return {
    opened,
    messages,
    ids: () => messages.flatMap(({ id }) => id ?? []),
    close: () => request.destroy(),
  };
}

export const range = (from: number, to: number) =>
  Array.from({ length: to - from + 1 }, (_, index) => from + index);
