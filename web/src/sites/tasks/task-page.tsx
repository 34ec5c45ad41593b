import { Fragment } from 'react';
import { hasCode } from '../../api/client';
import type { Schemas } from '../../api/types';
import { Loaded } from '../../ui/states';
import { fileUrl, type Site, useTask } from '../api';
import { useFormStrings } from '../forms/strings';
import { SiteRefusal } from '../pieces';
import { useTaskStrings } from './strings';
import { TaskCard } from './task-card';

export function TaskPage({ site, id }: { site: Site; id: string }) {
  const query = useTask(site.id, id);
  if (hasCode(query.error, 'task_not_found')) return <SiteRefusal error={query.error} />;
  return (
    <Loaded query={query}>
      {(task) => (
        <div className="site-desk">
          <Asked site={site} task={task} />
          <TaskCard site={site} task={task} isAlone />
        </div>
      )}
    </Loaded>
  );
}

function Asked({ site, task: { request, followUps } }: { site: Site; task: Schemas['TaskDetail'] }) {
  const text = useTaskStrings();
  const form = useFormStrings();
  if (request.kind !== 'brief' && request.kind !== 'entry') return null;

  const fields = site.collections.find(
    ({ id }) => request.kind === 'entry' && id === request.collection,
  )?.fields;
  const parts: [string, string | undefined][] =
    request.kind === 'entry'
      ? Object.entries(request.values).map(([name, value]) => [
          fields?.find((field) => field.name === name)?.label ?? name,
          [value].flat().join(', '),
        ])
      : [
          [form.instructions, request.instructions],
          [text.followUp, followUps.join('\n\n')],
          [form.draft, request.draft],
          [form.videos, request.videos.join('\n')],
          [text.element, request.element?.selector],
          [text.screen, request.screen?.name],
        ];
  return (
    <section className="stack gap-3 asked">
      <h2>{text.asked}</h2>
      <dl>
        {parts.map(
          ([label, words]) =>
            words && (
              <Fragment key={label}>
                <dt className="eyebrow">{label}</dt>
                <dd className="small">{words}</dd>
              </Fragment>
            ),
        )}
      </dl>
      <ul className="thumbnails">
        {request.images.map(({ id, file }) => (
          <li key={id}>
            <img src={fileUrl(site.id, id)} alt={file} />
          </li>
        ))}
      </ul>
    </section>
  );
}
