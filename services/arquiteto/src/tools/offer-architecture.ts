import { defineTool, offerOnward, prose } from '#agent';
import { soleItem } from '#domain';
import { needsMap } from './needs-map.js';

export const offerArchitecture = defineTool({
  name: 'offer_handoff',
  description: 'Offers the current module map to the dev lead; the person decides. Ends your turn.',
  endsTurn: true,
  input: { summary: prose.describe('What the person and the dev lead should know, in a few sentences') },
  unavailable: needsMap,
  run({ summary }, tool) {
    const map = soleItem(tool.project, tool.feature, 'map');
    return map && offerOnward(tool, map.eventId, summary);
  },
});
