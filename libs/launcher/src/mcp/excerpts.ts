import { SetupError } from '#settings';
import type { Artifacts } from './workbench.js';

/** An item without what only Mutirão needs. */
function plain(item: object): object {
  const { links, retired, eventId, messageId, ...content } = item as Record<string, unknown>;
  return content;
}

export function briefIn({ brief, rules }: Artifacts): object {
  if (!brief) throw new SetupError('This feature has no brief yet.');
  const own = new Set(brief.rules);
  const ofKind = (kind: string) => rules.filter((rule) => own.has(rule.key) && rule.kind === kind);
  return {
    ...plain(brief),
    rules: ofKind('rule').map(({ key, title }) => `${key}: ${title}`),
    constraints: ofKind('constraint').map(plain),
    openQuestions: ofKind('question').map(plain),
  };
}

export function storyIn({ stories, rules, prototype }: Artifacts, key: string): object {
  const story = stories.find((candidate) => candidate.key === key.trim().toUpperCase());
  if (!story) throw new SetupError(`This feature has no story ${key}. Tasks name theirs; see list_tasks.`);
  const { telas = [], anotacoes = [] } = prototype?.prototipo ?? {};
  return {
    ...plain(story),
    rules: rules.filter((rule) => story.rules.includes(rule.key)).map(plain),
    screens: telas
      .filter(({ id, rules: shown }) =>
        story.screens.length > 0
          ? story.screens.includes(id)
          : shown.some((rule) => story.rules.includes(rule)),
      )
      .map(({ id, name, html }) => ({
        id,
        name,
        html,
        annotations: anotacoes.flatMap(({ screen, text }) => (screen === id ? text : [])),
      })),
  };
}

export function architectureIn({ map, c4, image, decisions }: Artifacts): object {
  if (!map) throw new SetupError('This project has no architecture yet.');
  return {
    system: c4 && plain(c4),
    modules: map.modules.map(plain),
    decisions: decisions.map(plain),
    image: image && plain(image),
  };
}
