import { useId, useState } from 'react';
import { api, hasCode } from '../api/client';
import type { Team } from '../api/types';
import { useCommand } from '../api/use-command';
import { useMe } from '../people/me';
import { submitted } from '../ui/forms';
import { Problem, Refusal } from '../ui/states';
import { useSettingsStrings } from './strings';

export function ModelKey({ team }: { team: Team }) {
  const text = useSettingsStrings();
  const me = useMe();
  const id = useId();
  const [apiKey, setApiKey] = useState('');
  const save = useCommand(
    (headers) => api.PUT('/api/model-key', { headers, body: { apiKey } }),
    () => setApiKey(''),
  );

  if (!me) return null;
  if (!me.may.setModelKey) return <small>{text.keyByOwner}</small>;
  if (!team.takesModelKey) return <small>{text.keyElsewhere}</small>;
  return (
    <form className="stack gap-2" onSubmit={submitted(() => save.mutate())}>
      <label className="field" htmlFor={id}>
        {text.key}
      </label>
      <div className="row gap-2">
        <input
          id={id}
          className="grow"
          type="password"
          required
          autoComplete="off"
          placeholder="sk-ant-…"
          aria-describedby={`${id}-hint`}
          value={apiKey}
          onChange={({ target }) => setApiKey(target.value)}
        />
        <button className="btn" disabled={save.isPending}>
          {save.isPending ? text.testingKey : text.saveKey}
        </button>
      </div>
      <small
        id={`${id}-hint`}
        aria-live="polite"
        className={save.isSuccess ? 'toned tone-success' : undefined}
      >
        {save.isSuccess ? text.keySaved : text.keyHint}
      </small>
      {save.error && <KeyProblem error={save.error} />}
    </form>
  );
}

function KeyProblem({ error }: { error: Error }) {
  const text = useSettingsStrings();
  if (hasCode(error, 'invalid_request')) return <Problem>{text.keyMalformed}</Problem>;
  if (!hasCode(error, 'key_not_working')) return <Refusal error={error} />;
  return (
    <Problem>
      {text.keyFailed} <span lang="en">{error.message}</span>
    </Problem>
  );
}
