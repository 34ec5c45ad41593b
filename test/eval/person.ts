import { setTimeout as sleep } from 'node:timers/promises';
import { entryAgent, type Question, roles } from '#domain';
import type { sessionViewOf } from '../../gateway/src/sessions/session.views.js';
import type { GatewayClient } from '../../libs/launcher/src/gateway-client.js';
import type { Idea } from './cases/ideas.js';

type View = ReturnType<typeof sessionViewOf>;

const pollMs = 250;
const flowOrder = Object.keys(roles);

/** How much the person puts up with, so that a model that never finishes ends the case. */
const patience = { formsPerMessage: 2, forms: 15, nudges: 3, retries: 2 };

/** Plays a fixed script over the HTTP API. It accepts every offer and approves every plan. */
export class Person {
  readonly effort = { forms: 0, nudges: 0, retries: 0 };
  private readonly seenForms = new Set<string>();
  private untold: Idea['facts'];

  constructor(
    private readonly client: GatewayClient,
    private readonly idea: Idea,
    private readonly paths: { project: string; session: string },
  ) {
    this.untold = idea.facts;
  }

  async reachApprovedPlan(): Promise<void> {
    for (const text of this.idea.messages) await this.tellCriativo(text);
    await this.post('readiness');
    await this.followToApproval();
  }

  async changeMind(text: string): Promise<void> {
    await this.tellCriativo(text);
    await this.client.request('POST', `${this.paths.project}/changes`);
    await this.followToApproval();
  }

  private async tellCriativo(text: string): Promise<void> {
    await this.post(`agents/${entryAgent}/messages`, { text });
    for (let answered = 0; ; answered++) {
      const view = await this.whenQuiet();
      if (answered < patience.formsPerMessage && (await this.answerForm(view))) continue;
      for (const { id } of view.forms) this.seenForms.add(id);
      return;
    }
  }

  private async followToApproval(): Promise<void> {
    for (;;) {
      const view = await this.whenQuiet();
      if (await this.answerForm(view)) continue;
      const offer = nextOffer(view);
      const plan = view.actions.at(-1);
      if (offer) await this.post(`handoffs/${offer.id}/accept`);
      else if (plan?.status === 'pending') await this.post(`actions/${plan.id}/approve`);
      else if (plan?.status === 'executed') return;
      else if (plan?.status === 'failed') throw new Error(plan.reason);
      else {
        this.spend('nudges');
        await this.post(`agents/${stoppedShort(view)}/messages`, { text: this.idea.youChoose });
      }
    }
  }

  /** Waits until nothing moves without the person. */
  private async whenQuiet(): Promise<View> {
    for (; ; await sleep(pollMs)) {
      // Asked first: a change that had ended by then has left all its work in the view.
      const { changes } = await this.client.json<{
        changes: { outcome?: string; steps: { status: string }[] }[];
      }>('GET', `${this.paths.project}/changes`);
      const view = await this.client.json<View>('GET', this.paths.session);
      const isChanging = changes.some(
        ({ outcome, steps }) => !outcome && ['working', 'finished'].includes(steps.at(-1)?.status ?? ''),
      );
      const failed = view.agents.find(({ canRetry }) => canRetry);
      const ofBrief = view.handoffs.find(
        ({ id, status, fromAgent }) =>
          status === 'offered' && fromAgent === entryAgent && !view.acceptingHandoffIds.includes(id),
      );

      if (failed) {
        this.spend('retries', failed.failure?.message);
        await this.post(`agents/${failed.id}/retry`);
      } else if (isChanging) continue;
      // The UX designer starts beside the PO.
      else if (ofBrief) await this.post(`handoffs/${ofBrief.id}/accept`);
      else if (
        view.workingAgents.length + view.acceptingHandoffIds.length === 0 &&
        view.actions.every(({ status }) => status !== 'approved')
      )
        return view;
    }
  }

  private async answerForm({ forms }: View): Promise<boolean> {
    const form = forms.find(({ id }) => !this.seenForms.has(id));
    if (!form) return false;
    this.spend('forms');
    this.seenForms.add(form.id);
    const answers = form.questions.map((question) => ({ id: question.id, answer: this.answerTo(question) }));
    await this.post(`agents/${form.agent}/answers`, { formId: form.id, answers });
    return true;
  }

  private answerTo({ label }: Question): string {
    const fitting = this.untold.filter(([about]) => about.test(label));
    this.untold = this.untold.filter((fact) => !fitting.includes(fact));
    return fitting.map(([, answer]) => answer).join(' ') || this.idea.youChoose;
  }

  private spend(what: keyof Person['effort'], cause = ''): void {
    if (this.effort[what] === patience[what])
      throw new Error(`The person gave up after ${patience[what]} ${what}. ${cause}`.trim());
    this.effort[what]++;
  }

  private post(path: string, body?: object) {
    return this.client.request('POST', `${this.paths.session}/${path}`, body);
  }
}

/** The newest offer to the earliest agent in the flow. */
const nextOffer = ({ handoffs }: View) =>
  flowOrder.flatMap(
    (agent) => handoffs.findLast(({ status, toAgent }) => status === 'offered' && toAgent === agent) ?? [],
  )[0];

/** The first agent at work that has handed nothing on, or else the last. */
const stoppedShort = ({ handoffs }: View): string =>
  flowOrder.find(
    (agent) =>
      handoffs.some(({ toAgent, status }) => toAgent === agent && status === 'accepted') &&
      !handoffs.some(({ fromAgent }) => fromAgent === agent),
  ) ??
  flowOrder.at(-1) ??
  entryAgent;
