import {
  acceptHandoff,
  advanceChange,
  applyChange,
  approveAction,
  cancelTurn,
  confirmReadiness,
  type Context,
  createFeature,
  createProject,
  type Decision,
  editRule,
  editStory,
  evolve,
  noProject,
  offerManually,
  openSession,
  planAction,
  retryTurn,
  roles,
  sendMessage,
  startTurn,
} from '#domain';
import { callsToRun, recordReply } from '../../libs/agent/src/loop/record-reply.js';
import { estimateTokens, nextRequest, setupOf } from '../../libs/agent/src/loop/request.js';
import { agentFold, conversationOf } from '../../libs/agent/src/session/memory.js';
import { sessionStage } from '../../libs/agent/src/session/session-stage.js';
import { definition as arquiteto } from '../../services/arquiteto/src/index.js';
import { definition as criativo } from '../../services/criativo/src/index.js';
import { definition as devLead } from '../../services/dev-lead/src/index.js';
import { definition as po } from '../../services/po/src/index.js';
import { definition as uxDesigner } from '../../services/ux-designer/src/index.js';
import * as product from './small-product.js';

const choice = { model: 'any', contextTokens: 200_000, maxOutputTokens: 32_000 };
const definitions = [criativo, po, uxDesigner, arquiteto, devLead];

export const roster = Object.keys(roles);
const team = { roster, sites: [] };

/** One project in memory, moved on by the real rules and tools. It needs no I/O, since they are pure. */
export class World {
  project = noProject;
  readonly log: any[] = [];
  sessionId: string;
  private ids = 0;
  newId = () => `id-${++this.ids}`;

  constructor(input = {}) {
    this.apply(createProject(this.project, 'project', { name: 'Tools', ...input }, this.person()));
    this.sessionId = Object.keys(this.project.sessions)[0] ?? this.openSession();
  }

  person = (id = 'owner'): Context => ({ actor: { kind: 'user', id }, newId: this.newId });
  get session() {
    return this.project.sessions[this.sessionId];
  }
  get feature() {
    return this.project.features[this.session.featureId];
  }
  seat = (agent = 'criativo') => ({
    project: this.project,
    session: this.session,
    agent,
    lane: this.session.lanes[agent],
  });
  item = (key: string): any => this.project.items[key];
  events = (type: string) => this.log.filter((event) => event.type === type);
  offers = (status = 'offered') =>
    Object.values(this.project.handoffs).filter((offer) => offer.status === status);
  offerTo = (agent: string) => this.offers().findLast((offer) => offer.toAgent === agent);

  apply(decision: Decision) {
    const events = decision.events.map((event, index) =>
      JSON.parse(
        JSON.stringify({
          ...event,
          seq: this.log.length + index + 1,
          projectId: 'project',
          createdAt: '2027-01-01T00:00:00.000Z',
        }),
      ),
    );
    this.log.push(...events);
    this.project = evolve(this.project, events);
    return {
      id: decision.id,
      code: decision.refusal?.code,
      detail: decision.refusal?.detail,
      events,
      types: events.map(({ type }) => type),
    };
  }

  openSession(featureId?: string): string {
    return (this.sessionId = this.apply(openSession(this.project, featureId, this.person())).id);
  }
  openFeature = (name: string) =>
    this.openSession(this.apply(createFeature(this.project, name, this.person())).id);
  say = (text: string, agent = 'criativo') =>
    this.apply(sendMessage(this.seat(agent), { text }, this.person()));
  click = (by?: string) => this.apply(confirmReadiness(this.seat(), this.person(by)));
  stop = (agent = 'criativo') => this.apply(cancelTurn(this.seat(agent), this.person()));
  retry = (agent: string) => this.apply(retryTurn(this.seat(agent), this.person()));
  offer = (toAgent: string, rest = {}) =>
    this.apply(offerManually(this.project, this.session, { toAgent, ...rest }, roster, this.person()));
  accept = (id: string) => this.apply(acceptHandoff(this.project, this.session, id, roster, this.person()));
  activate = (agent: string) => this.accept(this.offerTo(agent)?.id ?? this.offer(agent).id);
  start = (agent: string, room?: number) =>
    this.apply({ events: startTurn(this.seat(agent), this.seat(agent).lane.queue, this.newId, { room }) });

  /** What the agent's next model call would be. A turn is started if none runs. */
  request(agent: string, sizes = {}) {
    const { lane } = this.seat(agent);
    if (!lane.turn && lane.queue.length > 0) this.start(agent);
    else if (!lane.turn) this.say('Go on.', agent);

    const definition = definitions.find(({ id }) => id === agent);
    const setup = setupOf(definition, { ...choice, ...sizes });
    const fold = agentFold(definition);
    const state = () => fold.evolve(fold.initial, this.log);
    const { turn } = this.seat(agent).lane;
    const stage = sessionStage(definition, this.seat(agent), turn.id, { newId: this.newId } as any);
    const progress = stage.turnIn(state());
    const request = nextRequest(setup, stage, state(), turn.id, 0);
    const opening = request.opening.blocks.map(({ text }: any) => text).join('\n');

    /** Records the model's response to that call, whatever has happened since. */
    const respond = (...calls: { name: string; input: unknown }[]) => {
      const content: any =
        calls.length > 0
          ? calls.map((call) => ({ type: 'tool_use', id: this.newId(), ...call }))
          : [{ type: 'text', text: 'Done.' }];

      const usage = {
        inputTokens: estimateTokens(request.params),
        outputTokens: 10,
        cacheReadTokens: 0,
        cacheWriteTokens: 0,
      };
      const reply = { content, usage, stopReason: 'end_turn' as const };
      const settle: any =
        calls.length > 0 ? stage.runCalls(callsToRun(reply), state(), request.seen) : undefined;
      const applied = this.apply({
        events: recordReply({ setup, stage, turn: progress, request, reply }, settle?.(state())),
      });
      const results = this.events('transcript.appended')
        .at(-1)
        .payload.messages.at(-1)
        .content.filter(({ type }) => type === 'tool_result');
      return {
        ...applied,
        texts: results.map(({ content }) => content),
        refused: results
          .filter(({ is_error }) => is_error)
          .map(({ content }) => content)
          .join('\n'),
        written: applied.types.filter((type) => !/^(transcript|turn|agent\.response)/.test(type)),
      };
    };
    return { ...request, opening, respond, conversation: conversationOf(state(), this.sessionId) };
  }

  /** One model response with these calls; with none, a line of prose. */
  respond = (agent: string, ...calls: { name: string; input: unknown }[]) =>
    this.request(agent).respond(...calls);

  /** Takes the small product as far as the named artifact. */
  static with(last: 'rules' | 'brief' | 'backlog' | 'map' | 'plan'): World {
    const world = new World();
    const stages = {
      rules: () => [
        world.say(product.idea),
        world.respond('criativo', product.rules),
        world.respond('criativo'),
      ],
      brief: () => [world.click(), world.respond('criativo', product.brief)],
      backlog: () => [world.activate('po'), world.respond('po', product.backlog, product.offer)],
      map: () => [world.activate('arquiteto'), world.respond('arquiteto', product.map, product.offer)],
      plan: () => [world.activate('dev-lead'), world.respond('dev-lead', product.plan)],
    };
    for (const [stage, play] of Object.entries(stages)) {
      play();
      if (stage === last) break;
    }
    return world;
  }

  /** A person's direct edit of a rule or a story, on its current version. */
  edit = (key: string, fields: object) =>
    this.apply(
      (key.startsWith('BR') ? editRule : editStory)(
        this.project,
        key,
        { baseVersion: this.item(key).version, ...fields },
        this.person(),
      ),
    );
  storyFields = (key: string) => {
    const { title, description, priority, rules, criteria } = this.item(key);
    return { title, description, priority, rules, criteria };
  };
  applyChange = () => this.apply(applyChange(this.project, this.feature, team, this.person()));
  /** What the agent's service does once its update is over. */
  passOn = () => this.apply({ events: advanceChange(this.project, this.feature.id, team, this.newId) });
  approve = () =>
    this.apply(
      approveAction(this.project, this.session, planAction(this.project, this.feature).id, this.person()),
    );

  copy(): World {
    const { project, sessionId, ids } = this;
    const copy = Object.assign(new World(), { project, sessionId, ids });
    copy.log.splice(0, Infinity, ...this.log);
    return copy;
  }

  /** A whole turn in which Criativo revises rules. */
  reviseRules(...rules: object[]) {
    const result = this.respond('criativo', product.call('record_rules', { rules }));
    this.respond('criativo');
    return result;
  }
}
