import { useMutation } from '@tanstack/react-query';
import { useId } from 'react';
import { api, bodyOf } from '../api/client';
import { useTeam } from '../api/queries';
import { useMe } from '../people/me';
import { usePeopleStrings } from '../people/strings';
import { OwnTokens } from '../people/tokens';
import { languageNames, usePreferences } from '../preferences';
import { Loaded, Refusal } from '../ui/states';
import { useTitle } from '../ui/use-title';
import { ModelKey } from './model-key';
import { useSettingsStrings } from './strings';

export function Settings() {
  const text = useSettingsStrings();
  const { language, theme } = usePreferences();
  const team = useTeam();
  const me = useMe();
  const { signedInAs, roles } = usePeopleStrings();
  useTitle(text.title);
  return (
    <div className="page page-narrow">
      <header className="stack gap-1">
        <h1>{text.title}</h1>
        {me && <p className="muted">{signedInAs(me.name, roles[me.role])}</p>}
      </header>
      <section className="card stack">
        <h2>{text.thisBrowser}</h2>
        <Choice
          label={text.language}
          options={languageNames}
          value={language}
          onChange={(language) => usePreferences.setState({ language })}
        />
        <Choice
          label={text.theme}
          options={text.themes}
          value={theme}
          onChange={(theme) => usePreferences.setState({ theme })}
        />
        <hr />
        <SignOut />
      </section>
      <Loaded query={team}>
        {(data) => (
          <section className="card stack">
            <div className="spread">
              <h2>{text.model}</h2>
              <span className={data.modelConfigured ? 'badge tone-success' : 'badge'}>
                {data.modelConfigured ? text.connected : text.notConnected}
              </span>
            </div>
            <ModelKey team={data} />
          </section>
        )}
      </Loaded>
      <OwnTokens />
    </div>
  );
}

interface ChoiceProps<T extends string> {
  label: string;
  options: Record<T, string>;
  value: T;
  onChange: (value: T) => void;
}

function Choice<T extends string>({ label, options, value, onChange }: ChoiceProps<T>) {
  const id = useId();
  return (
    <div className="spread wrap" role="radiogroup" aria-labelledby={id}>
      <span id={id}>{label}</span>
      <div className="segmented">
        {(Object.keys(options) as T[]).map((option) => (
          <label key={option}>
            <input type="radio" name={id} checked={option === value} onChange={() => onChange(option)} />
            {options[option]}
          </label>
        ))}
      </div>
    </div>
  );
}

function SignOut() {
  const text = useSettingsStrings();
  const signOut = useMutation({
    mutationFn: () => bodyOf(api.POST('/api/sign-out')),
    // A fresh page, with no drafts, leaves nothing of the projects behind in this tab.
    onSuccess() {
      sessionStorage.clear();
      location.assign('/');
    },
  });
  return (
    <>
      <div className="spread">
        <small>{text.signOutHint}</small>
        <button className="btn btn-small" disabled={signOut.isPending} onClick={() => signOut.mutate()}>
          {text.signOut}
        </button>
      </div>
      <Refusal error={signOut.error} />
    </>
  );
}
