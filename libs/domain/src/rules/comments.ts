import { type Context, type Decision, refuse } from '../decision.js';
import { limits } from '../limits.js';
import { supposing } from '../state/evolve.js';
import { find, type Handoff, type Item, type Project } from '../state/project.js';
import { isPortuguese } from '../text.js';
import { offerManually, supersedeOffers } from './handoffs.js';
import { inOpenSession, openSession } from './projects.js';
import { openSessions, sessionWith } from './sessions.js';

const owners = { story: 'po', screen: 'ux-designer' } as const;

export interface Comment {
  agent: string;
  featureId: string;
  /** The feature's newest open session in which the agent is active, if there is one. */
  sessionId?: string;
  /** The event that holds the version commented on. */
  artifactId: string;
  /** The person's words, under a line that names their subject. */
  text: string;
}

export const nothingToCommentOn = refuse(
  'artifact_not_found',
  'A comment is about a live story or screen of this project. Check its key.',
);

export function commentOn(project: Project, key: string, words: string): Comment | undefined {
  const item = find(project.items, key);
  const featureId = item?.featureIds[0];
  if ((item?.type !== 'story' && item?.type !== 'screen') || item.retired || !featureId) return undefined;
  const agent = owners[item.type];
  return {
    agent,
    featureId,
    sessionId: sessionWith(project, featureId, agent)?.sessionId,
    artifactId: item.eventId,
    text: `${subjectLine(item, project.language)}\n\n${words}`,
  };
}

/**
 * For an agent that is active nowhere: a manual handoff, in a new session if none is open. Accepting one
 * offer supersedes the others, so this one also carries the notes of those that people left before it.
 */
export function offerComment(
  project: Project,
  comment: Comment,
  roster: string[],
  context: Context,
): Decision {
  const { agent: toAgent, featureId } = comment;
  const isEarlierNote = (offer: Handoff) =>
    offer.status === 'offered' && offer.manual && offer.featureId === featureId && offer.toAgent === toAgent;
  const earlier = Object.values(project.handoffs).filter(isEarlierNote);
  const summary = [...earlier.flatMap((offer) => offer.summary ?? []), comment.text].join('\n\n');
  if (summary.length > limits.messageCharacters) {
    return refuse(
      'queue_full',
      `Many comments already wait for ${toAgent}. Accept its handoff, then send this.`,
    );
  }

  const newest = openSessions(project, featureId).at(-1);
  const place: Decision = newest
    ? { id: newest.sessionId, events: [] }
    : openSession(project, featureId, context);
  if (place.id === undefined) return place;

  const before = [...place.events, ...supersedeOffers(project, isEarlierNote, context)];
  const cleared = supposing(project, before);
  const offer = inOpenSession(cleared, place.id, (session) =>
    offerManually(cleared, session, { toAgent, artifactId: comment.artifactId, summary }, roster, context),
  );
  return offer.refusal ? offer : { id: offer.id, events: [...before, ...offer.events] };
}

function subjectLine(item: Item<'story' | 'screen'>, language: string): string {
  const [story, screen] = isPortuguese(language)
    ? ['Comentário sobre a história', 'Comentário sobre a tela']
    : ['Comment on story', 'Comment on screen'];
  return item.type === 'story'
    ? `${story} ${item.key}, “${item.title}” (v${item.version}):`
    : `${screen} ${item.id}, “${item.name}” (v${item.version}):`;
}
