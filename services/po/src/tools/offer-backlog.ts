import { isDeepStrictEqual } from 'node:util';
import { defineTool, offerOnward, prose } from '#agent';
import { type Link, listed, liveItems, rulesWithoutStory, soleItem } from '#domain';

const versionOf = ({ key, version }: Link): Link => ({ key, version });

export const offerBacklog = defineTool({
  name: 'offer_handoff',
  description:
    'Offers the backlog as it stands to the architect; the person decides. Code lists its stories and any uncovered rule. Ends your turn.',
  endsTurn: true,
  input: {
    summary: prose.describe(
      'What the person and the architect should know, in a few sentences. It replaces the last one',
    ),
  },
  unavailable: ({ project, feature }) =>
    liveItems(project, feature, 'story').length === 0
      ? 'There is no story yet. Call write_backlog first.'
      : undefined,
  run({ summary }, tool) {
    const { project, feature, merge, event } = tool;
    const facts = {
      epics: liveItems(project, feature, 'epic').map(versionOf),
      stories: liveItems(project, feature, 'story').map(versionOf),
      uncoveredRules: rulesWithoutStory(project, feature),
      prototypePending: !soleItem(project, feature, 'prototype'),
    };
    const before = soleItem(project, feature, 'backlog');
    if (before && isDeepStrictEqual({ ...before, ...facts }, before))
      return offerOnward(tool, before.eventId, summary);

    const stories = facts.stories.map(({ key }) => key);
    const backlog = event('artifact.backlog', merge.sole('backlog', { summary, ...facts }, stories));
    const offer = offerOnward(tool, backlog.id, summary);
    return {
      text: `${offer.text} Rules with no story: ${listed(facts.uncoveredRules)}.`,
      events: [backlog, ...offer.events],
    };
  },
});
