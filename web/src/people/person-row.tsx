import { useState } from 'react';
import { api } from '../api/client';
import { useCommand } from '../api/use-command';
import { useFormat } from '../i18n/format';
import { Dialog } from '../ui/dialog';
import { Refusal } from '../ui/states';
import { byId, type Person, type Terms } from './api';
import { ConfirmDialog, SecretDialog } from './dialogs';
import { GrantSummary } from './grants';
import { useMe } from './me';
import { usePersonName } from './names';
import { Row } from './pieces';
import { usePeopleStrings } from './strings';
import { TermsForm } from './terms-form';

export const RoleBadge = ({ role }: Pick<Person, 'role'>) => (
  <span className={role === 'owner' ? 'badge tone-accent' : 'badge'}>{usePeopleStrings().roles[role]}</span>
);

export function PersonRow({ person }: { person: Person }) {
  const text = usePeopleStrings();
  const { date } = useFormat();
  const nameOf = usePersonName();
  const isMe = useMe()?.id === person.id;
  const [dialog, setDialog] = useState<'edit' | 'sign-out' | 'revoke'>();
  const close = () => setDialog(undefined);
  const { id, name, role, grants, invitedBy, joinedAt, isFirstOwner } = person;
  const change = useCommand(
    (headers, body: Terms) => api.PATCH('/api/people/{id}', { ...byId(id), headers, body }),
    close,
  );
  const link = useCommand((headers) => api.POST('/api/people/{id}/link', { ...byId(id), headers }));

  return (
    <Row
      icon="user"
      name={name}
      badges={
        <>
          <RoleBadge role={role} />
          {isMe && <small>{text.you}</small>}
        </>
      }
      details={[
        <GrantSummary key="grants" grants={grants} />,
        invitedBy && joinedAt ? text.invitedBy(nameOf(invitedBy), date(joinedAt)) : text.firstOwner,
      ]}
    >
      <button className="btn btn-small" onClick={() => setDialog('edit')}>
        {text.edit}
      </button>
      <button className="btn btn-small" disabled={link.isPending} onClick={() => link.mutate()}>
        {text.newLink}
      </button>
      {!isFirstOwner && (
        <button className="btn btn-small" onClick={() => setDialog('revoke')}>
          {text.revoke}
        </button>
      )}
      <Refusal error={link.error} />
      {link.data && (
        <SecretDialog
          title={text.linkFor(name)}
          hint={text.linkHint}
          label={text.link}
          secret={link.data.link}
          onClose={link.reset}
        />
      )}
      {dialog === 'edit' && (
        <Dialog title={name} onClose={close}>
          <TermsForm initial={person} isRoleFixed={isFirstOwner} submit={text.save} command={change} />
          <hr />
          <button className="btn btn-ghost btn-small" onClick={() => setDialog('sign-out')}>
            {text.signOut}
          </button>
        </Dialog>
      )}
      {dialog === 'sign-out' && (
        <ConfirmDialog
          title={`${text.signOut}: ${name}`}
          hint={text.signOutHint}
          verb={text.signOutNow}
          send={() => api.POST('/api/people/{id}/sign-out', byId(id))}
          onClose={close}
        />
      )}
      {dialog === 'revoke' && (
        <ConfirmDialog
          title={text.revokePerson(name)}
          hint={text.revokePersonHint}
          verb={text.revoke}
          send={() => api.DELETE('/api/people/{id}', byId(id))}
          onClose={close}
        />
      )}
    </Row>
  );
}
