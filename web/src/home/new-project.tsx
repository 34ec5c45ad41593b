import { Link, Redirect } from 'wouter';
import { api } from '../api/client';
import type { Schemas } from '../api/types';
import { useCommand } from '../api/use-command';
import { useOpenSession } from '../api/use-open-session';
import { CodebaseField } from '../features/codebase/codebase-field';
import { useLanguage } from '../i18n/strings';
import { languageNames } from '../preferences';
import { submitted } from '../ui/forms';
import { Refusal } from '../ui/states';
import { useCommonStrings } from '../ui/strings';
import { useTitle } from '../ui/use-title';
import { NoModelNotice } from './no-model-notice';
import { useHomeStrings } from './strings';

export function NewProject() {
  const text = useHomeStrings();
  const { cancel } = useCommonStrings();
  const language = useLanguage();
  const open = useOpenSession();
  const create = useCommand(
    (headers, body: Schemas['NewProject']) => api.POST('/api/projects', { headers, body }),
    ({ id }) => open.mutate({ project: id }),
  );
  useTitle(text.newProject);

  // The project exists, and its own page offers to open the session.
  if (open.isError) return <Redirect to={`/projects/${open.variables.project}`} />;
  return (
    <div className="page page-narrow">
      <h1>{text.newProject}</h1>
      <NoModelNotice />
      <form
        className="card stack gap-5"
        onSubmit={submitted((field) =>
          create.mutate({
            name: field('name'),
            language: field('language'),
            budgetUsd: Number(field('budget')),
            codebase: field('codebase') || undefined,
          }),
        )}
      >
        <label className="field">
          {text.name}
          <input name="name" required maxLength={200} pattern=".*\S.*" autoComplete="off" autoFocus />
          <small>{text.nameHint}</small>
        </label>
        <label className="field">
          {text.language}
          <select name="language" defaultValue={language}>
            {Object.entries(languageNames).map(([tag, name]) => (
              <option key={tag} value={tag} lang={tag}>
                {name}
              </option>
            ))}
          </select>
          <small>{text.languageHint}</small>
        </label>
        <label className="field">
          {text.budget}
          <input name="budget" type="number" required min={0} max={1_000_000} step="any" defaultValue={10} />
          <small>{text.budgetHint}</small>
        </label>
        <CodebaseField />
        <Refusal error={create.error} />
        <div className="row dialog-actions">
          <Link className="btn btn-ghost" href="/">
            {cancel}
          </Link>
          <button className="btn btn-primary" disabled={create.isPending || create.isSuccess}>
            {text.create}
          </button>
        </div>
      </form>
    </div>
  );
}
