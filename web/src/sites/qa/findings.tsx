import { Link, useLocation } from 'wouter';
import { api } from '../../api/client';
import type { Schemas } from '../../api/types';
import { useCommand } from '../../api/use-command';
import { useMayWrite } from '../../people/me';
import { forgetDraft, useDraft } from '../../session/use-draft';
import { submitOnModEnter, submitted } from '../../ui/forms';
import { type Site, sitePath, taskPath } from '../api';
import { useFormStrings } from '../forms/strings';
import { SiteRefusal, usePageName } from '../pieces';
import { useQaStrings } from './strings';

/** By category, each with a box to tick, beside the form that hands the ticked ones to the designer. */
export function Findings({ site, findings }: { site: Site; findings: Schemas['Qa']['findings'] }) {
  const text = useQaStrings();
  const form = useFormStrings();
  const pageName = usePageName();
  const [, navigate] = useLocation();
  const mayDispatch = useMayWrite() && !site.scripted;
  const draftName = `dispatch.${site.id}`;
  const [{ ticked, instructions }, setDraft] = useDraft(draftName, {
    ticked: [] as string[],
    instructions: '',
  });
  // A newer check may have dropped some.
  const chosen = ticked.filter((id) => findings.some((finding) => finding.id === id));
  const toggle = (id: string) =>
    setDraft({
      instructions,
      ticked: chosen.includes(id) ? chosen.filter((other) => other !== id) : [...chosen, id],
    });

  const dispatch = useCommand(
    (headers, body: Schemas['Dispatch']) =>
      api.POST('/api/sites/{site}/qa/dispatch', { headers, params: { path: { site: site.id } }, body }),
    () => {
      forgetDraft(draftName);
      navigate(sitePath(site.id));
    },
  );
  const canSend = chosen.length > 0 && !dispatch.isPending;

  return (
    <div className="findings">
      <div className="stack">
        {[...Map.groupBy(findings, ({ category }) => category)].map(([category, group]) => (
          <section key={category} className="card card-flush">
            <header className="card-header">
              <h3>{text.categories[category]}</h3>
              <span className="badge">{group.length}</span>
            </header>
            <ul className="list">
              {group.map(({ id, page, detail, taskId }) => (
                <li key={id}>
                  <label className="check grow">
                    {mayDispatch && (
                      <input type="checkbox" checked={chosen.includes(id)} onChange={() => toggle(id)} />
                    )}
                    <span className="stack gap-0 grow">
                      <strong className="small">{pageName(page)}</strong>
                      <small lang="en">{detail}</small>
                    </span>
                  </label>
                  {taskId && (
                    <Link className="btn btn-ghost btn-small" href={taskPath(site.id, taskId)}>
                      {text.itsTask}
                    </Link>
                  )}
                </li>
              ))}
            </ul>
          </section>
        ))}
      </div>
      {mayDispatch && (
        <form
          className="card stack gap-3"
          onSubmit={submitted(() => canSend && dispatch.mutate({ findings: chosen, instructions }))}
          onKeyDown={submitOnModEnter}
        >
          <label className="field">
            {form.instructions}
            <textarea
              required
              rows={3}
              placeholder={text.placeholder}
              value={instructions}
              onChange={({ target }) => setDraft({ ticked, instructions: target.value })}
            />
          </label>
          <small role="status">{text.chosen(chosen.length)}</small>
          <SiteRefusal error={dispatch.error} />
          <button className="btn btn-primary" aria-disabled={!canSend}>
            {text.dispatch}
          </button>
        </form>
      )}
    </div>
  );
}
