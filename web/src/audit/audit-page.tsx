import { useQuery } from '@tanstack/react-query';
import { useMemo } from 'react';
import { Link } from 'wouter';
import { exportUrl } from '../api/queries';
import type { ProjectEvent } from '../api/types';
import { useAddress } from '../artifacts/shared/address';
import { PageHeader } from '../artifacts/shared/artifact-page';
import { useChosen } from '../artifacts/shared/chosen';
import { Choices } from '../artifacts/shared/filters';
import { Pager, usePage } from '../artifacts/shared/paging';
import { DownloadButton } from '../artifacts/shared/pieces';
import { useArtifactStrings } from '../artifacts/shared/strings';
import { useFormat } from '../i18n/format';
import { meQuery } from '../people/me';
import { useEvents, useProjectLog, useProjectScope } from '../shell/project-scope';
import { useShellStrings } from '../shell/strings';
import { AgentAvatar } from '../ui/agent';
import { Icon } from '../ui/icon';
import { Empty, Failed, Loaded, Loading } from '../ui/states';
import { useAuditStrings } from './strings';
import { topicOf, topics } from './topics';
import { type Sentence, useSentences } from './use-sentences';
import './audit.css';

/** More than a line holds. A message may be a whole document. */
const detailCharacters = 240;

export function AuditPage() {
  const text = useAuditStrings();
  const { project, feature } = useProjectScope();
  const isLoaded = useProjectLog((log) => log.isLoaded);
  const error = useProjectLog((log) => log.error);
  return (
    <div className="page page-medium artifact-page">
      <PageHeader title={useShellStrings().pages.audit}>
        <DownloadButton href={exportUrl(project.id, feature.id, 'events')}>{text.download}</DownloadButton>
      </PageHeader>
      <Loaded query={useQuery(meQuery)}>
        {() => (isLoaded ? <Trail /> : error ? <Failed error={error} /> : <Loading />)}
      </Loaded>
    </div>
  );
}

function Trail() {
  const text = useAuditStrings();
  const { date } = useFormat();
  const { feature } = useProjectScope();
  const address = useAddress();
  const topic = address.oneOf('show', topics);
  const events = useEvents();
  const sentenceOf = useSentences();

  const newestFirst = useMemo(() => {
    const isOnTopic = (event: ProjectEvent) => (topic === 'all' ? topicOf(event) : topicOf(event) === topic);
    return events
      .filter((event) => (event.featureId ?? feature.id) === feature.id && isOnTopic(event))
      .reverse();
  }, [events, feature.id, topic]);
  const page = usePage(newestFirst, ({ seq }) => String(seq) === address.get('item'));

  return (
    <section className="stack">
      <Choices
        name="show"
        label={useArtifactStrings().show}
        current={topic}
        options={topics.map((value) => ({ value, label: text.topics[value] }))}
      />
      {page.total === 0 && <Empty icon="clock" title={text.nothingYet} />}
      {[...Map.groupBy(page.items, ({ createdAt }) => date(createdAt))].map(([day, ofDay]) => (
        <section key={day} className="stack gap-2">
          <h2 className="eyebrow">{day}</h2>
          <div className="card card-flush">
            <ol className="list">
              {ofDay.map((event) => (
                <Entry key={event.seq} event={event} sentence={sentenceOf(event)} />
              ))}
            </ol>
          </div>
        </section>
      ))}
      <Pager page={page} />
    </section>
  );
}

function Entry({ event, sentence: { text, detail, href } }: { event: ProjectEvent; sentence: Sentence }) {
  const { time } = useFormat();
  const permalink = useAddress().hrefWith({ item: event.seq, page: undefined });
  return (
    <li className="trail-entry" {...useChosen<HTMLLIElement>(String(event.seq))}>
      <Mark event={event} />
      <div className="grow">
        <p>{href ? <Link href={href}>{text}</Link> : text}</p>
        {detail && <p className="muted truncate">{detail.slice(0, detailCharacters)}</p>}
      </div>
      <Link className="trail-time" href={permalink} replace title={useAuditStrings().linkTo(event.seq)}>
        <time dateTime={event.createdAt}>{time(event.createdAt)}</time>
      </Link>
    </li>
  );
}

function Mark({ event }: { event: ProjectEvent }) {
  const { kind, id } = event.actor;
  const hasFailed = topicOf(event) === 'failures';
  if (event.type === 'agent.activated') return <AgentAvatar agent={event.payload.agent} small />;
  if (kind === 'agent' && !hasFailed) return <AgentAvatar agent={id} small />;
  return (
    <span className={`avatar agent-avatar tone-${hasFailed ? 'danger' : 'neutral'}`} data-small="">
      <Icon name={hasFailed ? 'alert' : kind === 'user' ? 'user' : 'settings'} />
    </span>
  );
}
