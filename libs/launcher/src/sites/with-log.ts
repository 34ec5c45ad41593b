const linesShown = 40;

/** A message, followed by the end of the failed command's output, which is where the cause tends to be. */
export function withLog(message: string, log: string | undefined): string {
  if (!log?.trim()) return message;
  const lines = log.trimEnd().split('\n').slice(-linesShown);
  return [message, 'Its log ends:', ...lines.map((line) => `  ${line}`)].join('\n');
}
