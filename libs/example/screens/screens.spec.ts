import { cleanScreenHtml } from "#render";
import { examplePrototype } from "../src/prototype.js";

const { personas, jornadas, prototipo } = examplePrototype();
const links = new Map(prototipo.telas.map(({ id, html }) => [id, cleanScreenHtml(html).links]));

describe("the worked example's prototype", () => {
  it.each(prototipo.telas)("$id keeps to the design system and leads somewhere", ({ id, html }) => {
    expect(cleanScreenHtml(html)).toMatchObject({ removed: [], rawColours: [], unknownClasses: [] });
    expect(links.get(id)!.filter((target) => target !== id)).not.toEqual([]);
  });

  it("reaches every screen from the entry, and nothing else", () => {
    const reached = new Set([prototipo.telas[0]!.id]);
    for (const id of reached) links.get(id)?.forEach((target) => reached.add(target));
    expect(reached).toEqual(new Set(links.keys()));
  });

  it.each(jornadas)('lets a known persona click through "$title"', ({ persona, steps }) => {
    expect(personas.map(({ name }) => name)).toContain(persona);
    steps
      .slice(1)
      .forEach((step, previous) => expect(links.get(steps[previous]!.screen)).toContain(step.screen));
  });

  it("cites every rule but the open question", () => {
    const settled = Array.from({ length: 11 }, (_, index) => `BR-${index + 1}`);
    expect(new Set(prototipo.telas.flatMap(({ rules }) => rules))).toEqual(new Set(settled));
  });
});
