import { useTeam } from '../api/queries';
import { PageHeader } from '../artifacts/shared/artifact-page';
import { useShellStrings } from '../shell/strings';
import { Loaded } from '../ui/states';
import { Flow } from './flow';
import { Gates } from './gates';
import { Spending } from './spending';
import './team.css';

export function TeamPage() {
  return (
    <div className="page page-medium artifact-page">
      <PageHeader title={useShellStrings().pages.team} />
      <Loaded query={useTeam()}>
        {(team) => (
          <>
            <Flow team={team} />
            <Gates team={team} />
            <Spending team={team} />
          </>
        )}
      </Loaded>
    </div>
  );
}
