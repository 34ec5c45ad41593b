import { useQuery } from '@tanstack/react-query';
import { useEffect, useRef } from 'react';
import { Link } from 'wouter';
import { api, bodyOf, hasCode } from '../../api/client';
import { projectKey } from '../../api/query-client';
import type { Schemas } from '../../api/types';
import { DialogOpener } from '../../change/edit/actions';
import { EditDialogs } from '../../change/edit/edit-dialogs';
import { useEditStrings } from '../../change/edit/strings';
import { useFormat } from '../../i18n/format';
import { NotFound } from '../../shell/dead-ends';
import { useProjectScope } from '../../shell/project-scope';
import { useShellStrings } from '../../shell/strings';
import { useActorName } from '../../audit/actor-name';
import { Icon } from '../../ui/icon';
import { Loaded } from '../../ui/states';
import { useAddress } from '../shared/address';
import { PageHeader } from '../shared/artifact-page';
import { pageOf, useItemPaths } from '../shared/item-paths';
import { Difference } from './difference';
import { useVersionStrings } from './strings';
import { useComparison } from './use-comparison';
import './versions.css';

export function VersionsPage({ itemKey: key }: { itemKey: string }) {
  const text = useVersionStrings();
  const { pages } = useShellStrings();
  const { id: project } = useProjectScope().project;
  const { itemPath } = useItemPaths();
  const query = useQuery({
    queryKey: projectKey(project, 'versions', key),
    queryFn: () =>
      bodyOf(
        api.GET('/api/projects/{project}/artifacts/{key}/versions', { params: { path: { project, key } } }),
      ),
  });

  // To the shell this is still the artifact's page, so it moves neither the focus nor the scroll.
  const back = useRef<HTMLAnchorElement>(null);
  useEffect(() => {
    const main = back.current?.closest('main');
    main?.scrollTo(0, 0);
    main?.focus();
  }, []);

  if (hasCode(query.error, 'artifact_not_found')) return <NotFound />;
  const { type, title } = query.data ?? {};
  return (
    <div className="page page-medium artifact-page">
      <div className="stack gap-2">
        <Link ref={back} className="back-link" href={itemPath(key)}>
          <Icon name="arrow-left" />
          {pages[pageOf(key)]}
        </Link>
        <PageHeader title={type ? text.titles[type](key) : text.versions} />
        {title && <p className="muted">{title}</p>}
      </div>
      <Loaded query={query}>{(list) => <Comparison list={list} />}</Loaded>
    </div>
  );
}

function Comparison({ list: { key, type, versions } }: { list: Schemas['VersionList'] }) {
  const text = useVersionStrings();
  const { dateTime } = useFormat();
  const actorName = useActorName();
  const edit = useEditStrings();
  const { count, get, go } = useAddress();
  const newest = versions.at(-1)?.version ?? 1;
  const to = count('to', newest) ?? newest;
  const from = get('from') === '0' ? 0 : (count('from', newest) ?? to - 1);

  const query = useComparison(key, from, to);
  const restorable = versions.filter(
    ({ version, retired }) =>
      (type === 'rule' || type === 'story') && [from, to].includes(version) && version < newest && !retired,
  );

  const options = versions.toReversed().map(({ version, actor, createdAt, retired }) => (
    <option key={version} value={version}>
      v{version} · {actorName(actor)} · {dateTime(createdAt)}
      {retired && ` · ${text.values.state.withdrawn}`}
    </option>
  ));
  return (
    <>
      <div className="grid-2">
        <label className="field">
          {text.from}
          <select className="compact" value={from} onChange={({ target }) => go({ from: target.value, to })}>
            {options}
            <option value={0}>{text.nothing}</option>
          </select>
        </label>
        <label className="field">
          {text.to}
          <select className="compact" value={to} onChange={({ target }) => go({ from, to: target.value })}>
            {options}
          </select>
        </label>
      </div>
      {versions.length === 1 && <small>{text.onlyVersion}</small>}
      <Loaded query={query}>{(comparison) => <Difference comparison={comparison} />}</Loaded>
      <div className="item-actions">
        {restorable.map(({ version }) => (
          <DialogOpener key={version} address={{ restore: key, version }}>
            <Icon name="refresh" />
            {edit.bringBackVersion(version)}
          </DialogOpener>
        ))}
      </div>
      <EditDialogs />
    </>
  );
}
