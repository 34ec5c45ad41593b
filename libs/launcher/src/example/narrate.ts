import { type ProjectEvent, roleOf } from '#domain';

const width = 96;
const nameOf = (agent: string) => roleOf(agent)?.name ?? agent;

export function spoken(speaker: string, text: string): string[] {
  const wrapped = text
    .split('\n')
    .flatMap((line) => line.match(new RegExp(`\\S.{0,${width}}(?=\\s|$)|\\S+`, 'g')) ?? []);
  return ['', speaker, ...wrapped.map((line) => `  ${line.replaceAll('**', '')}`)];
}

export const made = (what: string) => [`  + ${what}`];
const decided = (what: string) => ['', `> ${what}`];

/** The lines that the terminal shows for an event of the worked example. */
export function narrate(event: ProjectEvent): string[] {
  switch (event.type) {
    case 'chat.message':
      return spoken('Owner', event.payload.text);
    case 'agent.response':
      return spoken(`${nameOf(event.payload.agent)} (scripted)`, event.payload.text);
    case 'questions.asked':
      return made(`a form with ${event.payload.questions.length} questions`);
    case 'artifact.business_rule': {
      const { key, title, kind, source } = event.payload;
      return made(`${key} ${title} (${kind === 'question' ? 'open question' : source})`);
    }
    case 'artifact.story':
    case 'artifact.decision_record':
      return event.payload.version === 1 ? made(`${event.payload.key} ${event.payload.title}`) : [];
    case 'artifact.product_brief':
      return made(`the brief: ${event.payload.title}`);
    case 'artifact.prototipo_navegavel':
      return made(`a clickable prototype of ${event.payload.prototipo.telas.length} screens`);
    case 'artifact.module_map':
      return made(`a module map: ${event.payload.modules.map(({ name }) => name).join(', ')}`);
    case 'execution.plan_proposed':
      return made(`a plan of ${event.payload.tasks.length} tasks in ${event.payload.waves.length} waves`);
    case 'necessity.validated':
      return decided(`The owner clicks "I'm ready — the need is validated"`);
    case 'handoff.accepted': {
      const { toAgent, implicito } = event.payload;
      return decided(
        `${implicito ? 'That click' : 'The owner'} accepts the handoff to the ${nameOf(toAgent)}`,
      );
    }
    case 'proposed_action.approved':
      return decided('The owner approves the plan');
    case 'proposed_action.executed':
      return made(`commit ${event.payload.commit.slice(0, 7)}, with the delivery pack`);
    default:
      return [];
  }
}
