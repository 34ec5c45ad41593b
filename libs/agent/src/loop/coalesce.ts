const windowMs = 20;

/** Passes streamed text on at once after a pause, and else at most once a window, with the length of what came before. */
export function coalesce(send: (text: string, offset: number) => void) {
  let waiting = '';
  let offset = 0;
  let sentAt = -Infinity;
  let timer: NodeJS.Timeout | undefined;

  const flush = () => {
    clearTimeout(timer);
    timer = undefined;
    if (waiting === '') return;
    send(waiting, offset);
    offset += waiting.length;
    waiting = '';
    sentAt = performance.now();
  };
  const add = (text: string) => {
    waiting += text;
    timer ??= setTimeout(flush, Math.max(sentAt + windowMs - performance.now(), 0));
  };
  return { add, flush };
}
