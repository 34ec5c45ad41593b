import { useId, useState } from 'react';
import { DialogActions } from '../ui/dialog';
import { submitted } from '../ui/forms';
import { Refusal } from '../ui/states';
import type { Terms } from './api';
import { GrantPicker, useValidGrants } from './grants';
import { usePeopleStrings } from './strings';

interface Props {
  initial: Terms;
  isRoleFixed?: boolean;
  submit: string;
  command: { mutate: (terms: Terms) => void; isPending: boolean; error: unknown };
}

/** A person's name, role and grants, for an invitation and for a change. */
export function TermsForm({ initial, isRoleFixed, submit, command }: Props) {
  const text = usePeopleStrings();
  const id = useId();
  const valid = useValidGrants();
  const [role, setRole] = useState(initial.role);
  const [grants, setGrants] = useState(initial.grants);
  const isOwner = role === 'owner';
  return (
    <form
      className="stack terms-form"
      onSubmit={submitted((field) =>
        command.mutate({
          name: field('name'),
          role,
          grants: valid({ ...grants, everything: isOwner || grants.everything }),
        }),
      )}
    >
      <NameField hint={text.nameHint} initial={initial.name} />
      {!isRoleFixed && (
        <div className="stack gap-2" role="radiogroup" aria-label={text.role} aria-describedby={id}>
          <div className="segmented">
            {(['viewer', 'member', 'owner'] as const).map((option) => (
              <label key={option}>
                <input type="radio" name="role" checked={option === role} onChange={() => setRole(option)} />
                {text.roles[option]}
              </label>
            ))}
          </div>
          <small id={id}>{text.roleHints[role]}</small>
        </div>
      )}
      {!isOwner && <GrantPicker grants={grants} onChange={setGrants} />}
      <Refusal error={command.error} />
      <DialogActions submit={submit} isPending={command.isPending} />
    </form>
  );
}

export function NameField({ hint, initial }: { hint: string; initial?: string }) {
  return (
    <label className="field">
      {usePeopleStrings().name}
      <input
        name="name"
        required
        maxLength={100}
        pattern=".*\S.*"
        autoComplete="off"
        defaultValue={initial}
      />
      <small>{hint}</small>
    </label>
  );
}
