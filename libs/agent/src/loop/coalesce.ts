const windowMs = 20;

/** Gathers streamed text, and passes it on at most once a window with the length of what came before. */
export function coalesce(send: (text: string, offset: number) => void) {
  let waiting = '';
  let offset = 0;
  let timer: NodeJS.Timeout | undefined;

  const flush = () => {
    clearTimeout(timer);
    timer = undefined;
    if (waiting === '') return;
    send(waiting, offset);
    offset += waiting.length;
    waiting = '';
  };
  const add = (text: string) => {
    waiting += text;
    timer ??= setTimeout(flush, windowMs);
  };
  return { add, flush };
}
