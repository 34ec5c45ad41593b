import type { Reply } from '#scripted-model';
import { siteBriefs } from '../content/site-briefs.js';
import type { Transcript } from '../transcript.js';

const finish = (summary: string) => ({ name: 'finish', input: { summary } });

/** It goes by what the files hold now, so earlier briefs and undos need no remembering. */
export function webDesigner({ hasHeard, justRead }: Transcript): Reply {
  const brief = siteBriefs.find(({ instructions }) => hasHeard(instructions));
  if (!brief) return { calls: [finish('The example’s script has no answer to this brief.')] };

  const paths = [...new Set(brief.edits.map(({ path }) => path))];
  if (paths.some((path) => justRead(path) === undefined)) {
    return { text: brief.looking, calls: paths.map((path) => ({ name: 'read_file', input: { path } })) };
  }

  const occurrences = (path: string, text: string) => (justRead(path) ?? '').split(text).length - 1;
  const missing = brief.edits.filter(({ path, newText }) => occurrences(path, newText) === 0);
  if (missing.length === 0) return { calls: [finish(brief.alreadyDone)] };

  const misfit = missing.find(({ path, oldText }) => occurrences(path, oldText) !== 1);
  if (misfit) {
    return {
      calls: [finish(`${misfit.path} was changed by hand, and a script cannot adapt its edit to that.`)],
    };
  }
  return {
    text: brief.deciding,
    calls: [
      ...(brief.newFiles?.() ?? []).map((input) => ({ name: 'write_file', input })),
      ...missing.map((input) => ({ name: 'edit_file', input })),
      finish(brief.summary),
    ],
  };
}
