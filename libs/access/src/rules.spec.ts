import fc from 'fast-check';
import { passOf } from './pass.js';
import {
  changePerson,
  createToken,
  invite,
  lifetimeMs,
  mostTokens,
  redeem,
  revokePerson,
  type Rule,
  sendLink,
  signOutEverywhere,
} from './index.js';
import { accessFold, activePerson, everything, firstOwner, type PersonRole, personRoles } from './state.js';

const nothing = { everything: false, projects: [], sites: [] };

/** What a rule creates has the same text for its id and its hash. */
class Install {
  state = accessFold.initial;
  now = new Date('2030-01-01');
  private count = 0;

  run(by: string, rule: Rule) {
    const id = `made-${++this.count}`;
    const { events, refusal } = rule(this.state, { by, now: this.now, id, hash: id });
    const stored = JSON.parse(JSON.stringify(events)).map((event) => ({
      ...event,
      createdAt: this.now.toISOString(),
    }));
    this.state = accessFold.evolve(this.state, stored);
    return { id, code: refusal?.code };
  }

  invite = (role: PersonRole, by = firstOwner) =>
    this.run(by, invite({ name: role, role, grants: nothing })).id;
  use = (link: string) => this.run(link, redeem(['invitation', 'sent-link'], link));
  wait = (ms: number) => (this.now = new Date(this.now.getTime() + ms));

  join(role: PersonRole) {
    const id = this.invite(role);
    return { id, cookie: this.use(id).id };
  }
}

it('lets an invitation and a cookie expire, to the millisecond', () => {
  const install = new Install();
  const [early, late] = [install.invite('member'), install.invite('member')];
  install.wait(lifetimeMs.invitation - 1);
  const cookie = install.use(early).id;
  install.wait(1);
  expect(install.use(late).code).toBe('invalid_link');
  expect(passOf(install.state, 'cookie', cookie, install.wait(lifetimeMs.cookie - 2))?.personId).toBe(early);
  expect(passOf(install.state, 'cookie', cookie, install.wait(1))).toBeUndefined();
});

it.each<[string, (id: string) => Rule]>([
  ['revoked', revokePerson],
  ['demoted', (id) => changePerson(id, { role: 'member' })],
])('ends the links that an owner made for others when they are %s', (_, end) => {
  const install = new Install();
  const { id } = install.join('owner');
  const links = [install.invite('owner', id), install.run(id, sendLink(firstOwner)).id];
  const another = install.invite('member');
  install.run(firstOwner, end(id));
  expect([...links, another].map((link) => install.use(link).code)).toEqual([
    'invalid_link',
    'invalid_link',
    undefined,
  ]);
  expect(install.run(id, invite({ name: 'Late', role: 'owner', grants: everything })).code).toBe('forbidden');
});

it('changes only what it is given, and never narrows an owner', () => {
  const install = new Install();
  const { id } = install.join('member');
  install.run(firstOwner, changePerson(id, { name: 'Renamed', role: undefined }));
  expect(activePerson(install.state, id)).toMatchObject({ name: 'Renamed', role: 'member', grants: nothing });
  expect(install.run(firstOwner, changePerson(id, { role: 'owner', grants: nothing })).code).toBe(
    'invalid_edit',
  );
});

it("bounds a person's tokens", () => {
  const install = new Install();
  const codes = Array.from(
    { length: mostTokens + 1 },
    () => install.run(firstOwner, createToken({ name: 'A' })).code,
  );
  expect(codes.slice(-2)).toEqual([undefined, 'too_many_tokens']);
});

it('keeps an owner, gives owners everything and leaves the revoked nothing, whoever does what', () => {
  const step = fc.record({
    verb: fc.nat(5),
    by: fc.nat(),
    whom: fc.nat(),
    role: fc.constantFrom(...personRoles),
  });
  fc.assert(
    fc.property(fc.array(step, { maxLength: 40, size: 'max' }), (steps) => {
      const install = new Install();
      for (const { verb, by, whom, role } of steps) {
        const ids = [...install.state.people.keys()];
        const [actor, id] = [ids[by % ids.length], ids[whom % ids.length]];
        const rules = [
          changePerson(id, { role }),
          revokePerson(id),
          signOutEverywhere(id),
          sendLink(id),
          createToken({}),
        ];
        if (verb < rules.length) install.run(actor, rules[verb]);
        else install.use(install.invite(role, actor));

        const { state } = install;
        expect(activePerson(state, firstOwner)?.role).toBe('owner');
        expect(
          [...state.people.values()].filter((one) => one.role === 'owner' && !one.grants.everything),
        ).toEqual([]);
        expect(
          [...state.credentials.values()].filter(({ personId }) => !activePerson(state, personId)),
        ).toEqual([]);
      }
    }),
    { seed: 7, numRuns: 60 },
  );
});
