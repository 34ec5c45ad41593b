import { useState } from 'react';
import { api } from '../api/client';
import { useProjects } from '../api/queries';
import type { Schemas } from '../api/types';
import { useCommand } from '../api/use-command';
import { useFormat } from '../i18n/format';
import { Dialog, DialogActions } from '../ui/dialog';
import { submitted } from '../ui/forms';
import { Loaded, Refusal } from '../ui/states';
import { byId, useTokens } from './api';
import { ConfirmDialog, SecretDialog } from './dialogs';
import { useMe } from './me';
import { Row } from './pieces';
import { usePeopleStrings } from './strings';
import { NameField } from './terms-form';

export function OwnTokens() {
  const text = usePeopleStrings();
  const me = useMe();
  return (
    <section className="card stack gap-2">
      <div className="spread">
        <h2>{text.ownTokens}</h2>
        <NewToken />
      </div>
      <small>{text.tokensHint}</small>
      <Loaded query={useTokens()}>
        {(tokens) => (
          <ul className="list">
            {tokens
              .filter(({ personId }) => personId === me?.id)
              .map((token) => (
                <TokenRow key={token.id} token={token} />
              ))}
          </ul>
        )}
      </Loaded>
    </section>
  );
}

export function TokenRow({ token, holder }: { token: Schemas['BearerToken']; holder?: string }) {
  const text = usePeopleStrings();
  const { date } = useFormat();
  const [isAsking, setIsAsking] = useState(false);
  const { id, name, scope, createdAt } = token;
  const projects = useProjects().data;
  const project = projects
    ? (projects.find((one) => one.id === scope?.project)?.name ?? text.lostProject)
    : '…';
  const reach = scope ? text.agentToken(project) : text.unscoped;
  return (
    <Row
      icon={scope ? 'code' : 'lock'}
      name={name}
      details={[[holder, reach, date(createdAt)].filter(Boolean).join(' · ')]}
    >
      <button className="btn btn-small" onClick={() => setIsAsking(true)}>
        {text.revoke}
      </button>
      {isAsking && (
        <ConfirmDialog
          title={text.revokeToken(name)}
          hint={text.revokeTokenHint}
          verb={text.revoke}
          send={() => api.DELETE('/api/tokens/{id}', byId(id))}
          onClose={() => setIsAsking(false)}
        />
      )}
    </Row>
  );
}

function NewToken() {
  const text = usePeopleStrings();
  const [isOpen, setIsOpen] = useState(false);
  const create = useCommand((headers, body: Schemas['NewBearerToken']) =>
    api.POST('/api/tokens', { headers, body }),
  );
  function close() {
    setIsOpen(false);
    // A token that is still on its way is shown when it comes.
    if (!create.isPending) create.reset();
  }
  return (
    <>
      <button className="btn btn-small" onClick={() => setIsOpen(true)}>
        {text.newToken}
      </button>
      {create.isSuccess && (
        <SecretDialog
          title={create.variables.name}
          hint={text.tokenHint}
          label={text.token}
          secret={create.data.token}
          onClose={close}
        />
      )}
      {isOpen && !create.isSuccess && (
        <Dialog title={text.newToken} onClose={close}>
          <form
            className="stack"
            onSubmit={submitted((field) =>
              create.mutate({
                name: field('name'),
                scope: field('project') ? { project: field('project') } : undefined,
              }),
            )}
          >
            <NameField hint={text.tokenNameHint} />
            <ScopeField />
            <Refusal error={create.error} />
            <DialogActions submit={text.createToken} isPending={create.isPending} />
          </form>
        </Dialog>
      )}
    </>
  );
}

function ScopeField() {
  const text = usePeopleStrings();
  return (
    <label className="field">
      {text.tokenReach}
      <select name="project">
        <option value="">{text.fullToken}</option>
        {useProjects().data?.map(({ id, name }) => (
          <option key={id} value={id}>
            {text.agentTokenFor(name)}
          </option>
        ))}
      </select>
      <small>{text.agentTokenHint}</small>
    </label>
  );
}
