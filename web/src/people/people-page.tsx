import { useFormat } from '../i18n/format';
import { Loaded } from '../ui/states';
import { useTitle } from '../ui/use-title';
import { type Person, usePeople, useTokens } from './api';
import { InvitationRow, Invite } from './invitations';
import { useMe } from './me';
import { usePersonName } from './names';
import { PersonRow } from './person-row';
import { ListCard, Row } from './pieces';
import { usePeopleStrings } from './strings';
import { TokenRow } from './tokens';

export function PeoplePage() {
  const text = usePeopleStrings();
  useTitle(text.title);
  return (
    <div className="page page-medium">
      <header className="page-header">
        <div className="stack gap-1">
          <h1>{text.title}</h1>
          <p className="muted">{text.lead}</p>
        </div>
        <Invite />
      </header>
      <Loaded query={usePeople()}>
        {({ people, invitations }) => (
          <>
            <ListCard title={text.joined}>
              {people.map((person) => !person.revoked && <PersonRow key={person.id} person={person} />)}
            </ListCard>
            {invitations.length > 0 && (
              <ListCard title={text.invitations}>
                {invitations.map((invitation) => (
                  <InvitationRow key={invitation.id} invitation={invitation} />
                ))}
              </ListCard>
            )}
            <OthersTokens />
            <Revoked people={people} />
          </>
        )}
      </Loaded>
    </div>
  );
}

function OthersTokens() {
  const text = usePeopleStrings();
  const me = useMe();
  const nameOf = usePersonName();
  const tokens = useTokens().data?.filter(({ personId }) => personId !== me?.id) ?? [];
  if (tokens.length === 0) return null;
  return (
    <ListCard title={text.othersTokens}>
      {tokens.map((token) => (
        <TokenRow key={token.id} token={token} holder={nameOf(token.personId)} />
      ))}
    </ListCard>
  );
}

function Revoked({ people }: { people: Person[] }) {
  const text = usePeopleStrings();
  const { date } = useFormat();
  const nameOf = usePersonName();
  const rows = people.flatMap(({ id, name, revoked }) =>
    revoked ? (
      <Row
        key={id}
        icon="close"
        name={name}
        details={[text.revokedBy(nameOf(revoked.by), date(revoked.at))]}
      />
    ) : (
      []
    ),
  );
  return rows.length > 0 && <ListCard title={text.revokedPeople}>{rows}</ListCard>;
}
