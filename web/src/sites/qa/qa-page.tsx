import { api } from '../../api/client';
import { useCommand } from '../../api/use-command';
import { useFormat } from '../../i18n/format';
import { useMayWrite } from '../../people/me';
import { Empty, Loaded, Problem } from '../../ui/states';
import { type Site, useFindings } from '../api';
import { SiteRefusal } from '../pieces';
import { Findings } from './findings';
import { useQaStrings } from './strings';

export function QaPage({ site }: { site: Site }) {
  const text = useQaStrings();
  const { dateTime, number } = useFormat();
  const mayWrite = useMayWrite();
  const check = useCommand((headers) =>
    api.POST('/api/sites/{site}/qa', { headers, params: { path: { site: site.id } } }),
  );
  return (
    <Loaded query={useFindings(site.id)}>
      {({ checking, checkedAt, failure, findings, omitted }) => (
        <section className="stack">
          <div className="spread">
            <div className="stack gap-1">
              <h2>{text.title}</h2>
              <small role="status">
                {checking
                  ? text.checking
                  : checkedAt
                    ? text.checkedAt(dateTime(checkedAt))
                    : text.neverChecked}
              </small>
            </div>
            {mayWrite && (
              <button className="btn" disabled={checking || check.isPending} onClick={() => check.mutate()}>
                {text.checkNow}
              </button>
            )}
          </div>
          <SiteRefusal error={check.error} />
          {failure && (
            <Problem>
              {text.checkFailed} {failure}
            </Problem>
          )}
          {findings.length > 0 && <Findings site={site} findings={findings} />}
          {findings.length === 0 && !failure && (
            <Empty
              icon={checkedAt ? 'check' : 'search'}
              tone={checkedAt ? 'success' : 'neutral'}
              title={checkedAt ? text.clean : text.unchecked}
            >
              {text.covers}
            </Empty>
          )}
          {omitted > 0 && <small>{text.omitted(number(omitted))}</small>}
        </section>
      )}
    </Loaded>
  );
}
