import { useState } from 'react';
import { Link, useLocation } from 'wouter';
import { api } from '../../api/client';
import { useArtifacts } from '../../api/queries';
import type { Schemas } from '../../api/types';
import { useCommand } from '../../api/use-command';
import { useHasSite, useMayWrite } from '../../people/me';
import { sessionPath, useProjectScope } from '../../shell/project-scope';
import { type Site, taskPath, useSites } from '../../sites/api';
import { NewTab, SiteRefusal } from '../../sites/pieces';
import { Dialog, DialogActions } from '../../ui/dialog';
import { submitted } from '../../ui/forms';
import { Icon } from '../../ui/icon';
import { usePrototypeStrings } from './strings';
import type { Screen } from './use-walk';

/** The pages that were published from a screen, and the way to ask for one. */
export function SitePages({ screen }: { screen: Screen }) {
  const text = usePrototypeStrings().site;
  const { project, feature } = useProjectScope();
  const [isAsking, setAsking] = useState(false);
  const sites = useSites().data?.filter(({ scripted }) => !scripted) ?? [];
  const pages =
    useArtifacts(project.id, feature.id).data?.pages.filter((page) => page.screen === screen.id) ?? [];
  const session = project.sessions.findLast(({ featureId, closed }) => featureId === feature.id && !closed);
  const canHandOver = useMayWrite() && sites.length > 0 && !project.scripted;
  const hasSite = useHasSite();
  if (pages.length === 0 && !canHandOver) return null;

  return (
    <section className="stack gap-2" aria-label={text.title}>
      <p className="eyebrow">{text.title}</p>
      {pages.map(({ key, siteId, taskId, path, url, stale }) => (
        <div key={key} className="stack gap-1 small">
          <div className="row wrap gap-2">
            {url ? <NewTab href={url}>{path}</NewTab> : path}
            {stale.length > 0 && <span className="badge tone-warning">{text.stale}</span>}
          </div>
          <small>
            {sites.find(({ id }) => id === siteId)?.name ?? siteId}
            {hasSite(siteId) && (
              <>
                {' '}
                · <Link href={taskPath(siteId, taskId)}>{text.task}</Link>
              </>
            )}
          </small>
          {stale.length > 0 && (
            <small>
              {text.staleHint} {canHandOver && text.handAgain}
            </small>
          )}
        </div>
      ))}
      {canHandOver && (
        <button className="btn btn-small" disabled={!session} onClick={() => setAsking(true)}>
          <Icon name="image" />
          {text.handOver}
        </button>
      )}
      {canHandOver && !session && <small>{text.needsSession}</small>}
      {isAsking && session && (
        <HandOver screen={screen} sites={sites} session={session.id} onClose={() => setAsking(false)} />
      )}
    </section>
  );
}

interface Props {
  screen: Screen;
  sites: Site[];
  session: string;
  onClose: () => void;
}

function HandOver({ screen, sites, session, onClose }: Props) {
  const text = usePrototypeStrings().site;
  const { project } = useProjectScope();
  const [, navigate] = useLocation();
  const offer = useCommand(
    (headers, body: Schemas['ManualOffer']) =>
      api.POST('/api/projects/{project}/sessions/{session}/handoffs', {
        headers,
        params: { path: { project: project.id, session } },
        body,
      }),
    () => navigate(sessionPath(project.id, session)),
  );
  return (
    <Dialog title={text.dialog(screen.name)} onClose={onClose}>
      <form
        className="stack"
        onSubmit={submitted((field) =>
          offer.mutate({
            toAgent: 'web-designer',
            site: field('site'),
            screen: screen.id,
            page: field('page') || undefined,
            summary: field('note') || undefined,
          }),
        )}
      >
        <p className="muted">{text.hint}</p>
        <label className="field">
          {text.site}
          <select name="site">
            {sites.map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </select>
        </label>
        <label className="field">
          {text.page}
          <input name="page" maxLength={500} autoCapitalize="none" spellCheck={false} />
          <small>{text.pageHint}</small>
        </label>
        <label className="field">
          {text.note}
          <textarea name="note" rows={3} maxLength={10_000} />
        </label>
        <SiteRefusal error={offer.error} />
        <DialogActions submit={text.offer} isPending={offer.isPending} />
      </form>
    </Dialog>
  );
}
