import { useEffect, useEffectEvent } from 'react';
import type { Site } from '../../sites/api';
import type { ToPage, ToPanel } from '../messages';

export const originOf = (site: Site) => new URL(site.servedUrl).origin;

export function tell(origin: string, message: ToPage): void {
  if (parent !== window) parent.postMessage(message, origin);
}

const fieldsOf = (value: unknown) => Object(value) as Record<string, unknown>;
const clipped = (value: unknown, most: number) =>
  typeof value === 'string' ? value.slice(0, most).toWellFormed().trim() : '';

/** Any script of the site may have sent it, so only the expected text is kept, within the API's limits. */
function read(data: unknown): ToPanel | undefined {
  const { type, page, element } = fieldsOf(data);
  if (type === 'page') {
    const path = clipped(page, 500);
    return path.startsWith('/') ? { type, page: path } : undefined;
  }
  if (type === 'picked') {
    const { selector, html, label } = fieldsOf(element);
    const picked = {
      selector: clipped(selector, 2_000),
      html: clipped(html, 10_000),
      label: clipped(label, 100),
    };
    return picked.selector && picked.html ? { type, element: picked } : undefined;
  }
  return type === 'pick-cancelled' ? { type } : undefined;
}

export function useMessages(origin: string, onMessage: (message: ToPanel) => void): void {
  const onEvent = useEffectEvent((event: MessageEvent<unknown>) => {
    const message = event.origin === origin && event.source === parent && read(event.data);
    if (message) onMessage(message);
  });
  useEffect(() => {
    const listener = (event: MessageEvent<unknown>) => onEvent(event);
    addEventListener('message', listener);
    return () => removeEventListener('message', listener);
  }, []);
}
