import type { Reply } from '#scripted-model';
import { c4, decisions, image, modules } from '../content/architecture.js';
import type { Transcript } from '../transcript.js';

const summary =
  'One Django application on SQLite; the modules are folders in it, and the pages hold no rules. Everything rests on repairs, so start there. Deployment, the once-a-minute command and nightly backups are in the decisions and in no story.';

export function arquiteto({ shown, saved }: Transcript): Reply {
  if (saved('create_module_map').length > 0 || shown('module').length > 0) {
    return { text: 'The stories ask for nothing new, so the modules and the decisions stand as they are.' };
  }
  return {
    text:
      'About seven repairs a day calls for one small website with its database in a file. I estimate €10 a month for hosting and €20 for texts, which fits your €40; check the price per text before you choose a provider.\n\n' +
      'The trade-off to know about: with no accounts, whoever holds a repair’s link can answer its quote.',
    calls: [
      { name: 'create_module_map', input: { modules } },
      { name: 'create_c4_diagram', input: c4 },
      { name: 'choose_project_image', input: image },
      ...decisions.map((input) => ({ name: 'record_decision', input })),
      { name: 'offer_handoff', input: { summary } },
    ],
  };
}
