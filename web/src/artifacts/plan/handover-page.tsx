import { Link } from 'wouter';
import { api } from '../../api/client';
import { useCommand } from '../../api/use-command';
import { Snippet } from '../../features/snippet';
import { useMayWrite } from '../../people/me';
import { useProjectScope } from '../../shell/project-scope';
import { Icon } from '../../ui/icon';
import { Empty, Loaded, Problem, Refusal } from '../../ui/states';
import { useHandoverStrings } from './handover-strings';
import { PlanTab } from './plan-tabs';
import { useTasks } from './queries';
import { serverLines } from './server-lines';

export function HandoverPage() {
  const text = useHandoverStrings();
  return (
    <PlanTab>
      <Loaded query={useTasks()}>
        {({ approved }) =>
          approved ? (
            <Steps />
          ) : (
            <Empty icon="code" title={text.notApproved}>
              {text.notApprovedHint}
            </Empty>
          )
        }
      </Loaded>
    </PlanTab>
  );
}

function Steps() {
  const text = useHandoverStrings();
  const { project, feature } = useProjectScope();
  const mayWrite = useMayWrite();
  const make = useCommand((headers) =>
    api.POST('/api/tokens', {
      headers,
      body: { name: text.tokenName(feature.number), scope: { project: project.id } },
    }),
  );
  const token = make.data?.token;
  const lines = serverLines({
    url: location.origin,
    token: token ?? '<token>',
    projectId: project.id,
    featureNumber: feature.number,
  });
  return (
    <>
      <p className="written muted">{text.lead}</p>
      <ol className="handover">
        <li>
          <h2 className="item-title">{text.tokenTitle}</h2>
          <small>{mayWrite ? text.tokenHint : text.forViewer}</small>
          {mayWrite && (
            <div className="row wrap">
              <button
                className={`btn btn-small ${token ? '' : 'btn-primary'}`}
                aria-disabled={make.isPending}
                onClick={() => make.isPending || make.mutate()}
              >
                <Icon name="lock" />
                {token ? text.makeAnother : text.makeToken}
              </button>
              <p className="small" role="status">
                {token && (
                  <>
                    {text.tokenMade} <Link href="/settings">{text.revoke}</Link>
                  </>
                )}
              </p>
            </div>
          )}
          {make.data && !token && <Problem>{text.tokenLost}</Problem>}
          <Refusal error={make.error} />
        </li>
        <li>
          <h2 className="item-title">{text.addTitle}</h2>
          <small>{text.onPath}</small>
          <Snippet label={text.claudeCode}>{lines.claudeCode}</Snippet>
          <Snippet label={text.cursor}>{lines.cursor}</Snippet>
        </li>
        <li>
          <h2 className="item-title">{text.startTitle}</h2>
          <Snippet label={text.startHint}>{text.prompt}</Snippet>
        </li>
      </ol>
    </>
  );
}
