import type { Result } from './run.js';

const list = (title: string, lines: string[]) =>
  lines.length > 0 ? ['', `${title}:`, '', ...lines.map((line) => `- ${line.replaceAll('\n', '\n  ')}`)] : [];

export function reportOf(name: string, result: Result): string {
  const { failure, modelCalls, costUsd, toolCalls, refused, reminders, errors } = result;
  const figures = {
    ...result.figures,
    'Refused tool calls': `${refused.length} of ${toolCalls}`,
    Reminders: reminders,
    'Model calls': modelCalls,
    Cost: `${costUsd.toFixed(2)} USD`,
  };
  return [
    `## ${name}: ${failure === undefined ? 'finished' : 'FAILED'}`,
    '',
    ...(failure === undefined ? [] : [failure, '']),
    ...Object.entries(figures).map(([label, value]) => `- ${label}: ${value}`),
    ...list(
      'Refused',
      refused.map(({ agent, tool, reason }) => `${agent}, ${tool}: ${reason}`),
    ),
    ...list('Errors', errors),
    '',
  ].join('\n');
}
