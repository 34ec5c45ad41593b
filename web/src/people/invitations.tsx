import { useState } from 'react';
import { api } from '../api/client';
import type { Schemas } from '../api/types';
import { useCommand } from '../api/use-command';
import { useFormat } from '../i18n/format';
import { Dialog } from '../ui/dialog';
import { Icon } from '../ui/icon';
import { Refusal } from '../ui/states';
import { byId, type Terms } from './api';
import { SecretDialog } from './dialogs';
import { GrantSummary } from './grants';
import { usePersonName } from './names';
import { RoleBadge } from './person-row';
import { Row } from './pieces';
import { usePeopleStrings } from './strings';
import { TermsForm } from './terms-form';

const newcomer: Terms = { name: '', role: 'member', grants: { everything: false, projects: [], sites: [] } };

export function Invite() {
  const text = usePeopleStrings();
  const [isOpen, setIsOpen] = useState(false);
  const invite = useCommand((headers, body: Terms) => api.POST('/api/invitations', { headers, body }));
  function close() {
    setIsOpen(false);
    // A link that is still on its way is shown when it comes.
    if (!invite.isPending) invite.reset();
  }
  return (
    <>
      <button className="btn btn-primary" onClick={() => setIsOpen(true)}>
        <Icon name="plus" />
        {text.invite}
      </button>
      {invite.isSuccess && (
        <SecretDialog
          title={text.linkFor(invite.variables.name)}
          hint={text.invitationHint}
          label={text.link}
          secret={invite.data.link}
          onClose={close}
        />
      )}
      {isOpen && !invite.isSuccess && (
        <Dialog title={text.invite} onClose={close}>
          <TermsForm initial={newcomer} submit={text.createInvitation} command={invite} />
        </Dialog>
      )}
    </>
  );
}

export function InvitationRow({ invitation }: { invitation: Schemas['Invitation'] }) {
  const text = usePeopleStrings();
  const { dateTime } = useFormat();
  const nameOf = usePersonName();
  const { id, name, role, grants, invitedBy, expiresAt } = invitation;
  const withdraw = useCommand((headers) => api.DELETE('/api/invitations/{id}', { ...byId(id), headers }));
  return (
    <Row
      icon="mail"
      name={name}
      badges={<RoleBadge role={role} />}
      details={[
        <GrantSummary key="grants" grants={grants} />,
        text.expires(nameOf(invitedBy), dateTime(expiresAt)),
      ]}
    >
      <button className="btn btn-small" disabled={withdraw.isPending} onClick={() => withdraw.mutate()}>
        {text.withdraw}
      </button>
      <Refusal error={withdraw.error} />
    </Row>
  );
}
