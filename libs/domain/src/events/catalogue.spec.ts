import { payloadSchemas } from '#domain';
import { prototype } from '../../../../test/support/small-product.js';
import { World } from '../../../../test/support/world.js';

it('declares every field of the events that the rules and tools make', () => {
  const world = World.with('plan');
  world.activate('ux-designer');
  world.respond('ux-designer', prototype);
  for (const { type, payload } of world.log)
    expect([type, payloadSchemas[type].parse(payload)]).toEqual([type, payload]);
});
