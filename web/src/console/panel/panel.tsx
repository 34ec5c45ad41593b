import '../../sites/sites.css';
import './panel.css';
import { useEffect, useRef, useState } from 'react';
import { useIsSignedOut } from '../../api/query-client';
import { useMe } from '../../people/me';
import { usePeopleStrings } from '../../people/strings';
import { useDraft } from '../../session/use-draft';
import { type Site, useSite } from '../../sites/api';
import { usePageName } from '../../sites/pieces';
import { AgentAvatar } from '../../ui/agent';
import { ScriptedBadge } from '../../ui/badges';
import { Icon } from '../../ui/icon';
import { Loaded, Problem } from '../../ui/states';
import { useCommonStrings } from '../../ui/strings';
import { useTitle } from '../../ui/use-title';
import { Ask } from './ask';
import { Change } from './change';
import { originOf, tell, useMessages } from './page-link';
import { useConsoleStrings } from './strings';

/** The one page that a live site may frame. Its links open new tabs, so that no other page shows in that frame. */
export function ConsolePanel({ siteId }: { siteId: string }) {
  const text = useConsoleStrings();
  const query = useSite(siteId);
  const isSignedOut = useIsSignedOut();
  useTitle(text.title);
  return (
    <main className="console-panel sites">
      {isSignedOut ? (
        <Problem>{text.signedOut}</Problem>
      ) : (
        <Loaded query={query}>{(site) => <Panel site={site} />}</Loaded>
      )}
    </main>
  );
}

function Panel({ site }: { site: Site }) {
  const text = useConsoleStrings();
  const { close } = useCommonStrings();
  const pageName = usePageName();
  const { readOnly } = usePeopleStrings();
  const mayWrite = useMe()?.may.write;
  const origin = originOf(site);
  const box = useRef<HTMLDivElement>(null);
  const [page, setPage] = useState<string>();
  useMessages(origin, (message) => message.type === 'page' && setPage(message.page));

  useEffect(() => {
    const main = box.current?.parentElement;
    if (!main) return undefined;
    const observer = new ResizeObserver(() =>
      tell(origin, { type: 'height', pixels: main.offsetHeight + 1 }),
    );
    observer.observe(main);
    tell(origin, { type: 'ready' });
    const onKey = ({ key }: KeyboardEvent) => key === 'Escape' && tell(origin, { type: 'close' });
    addEventListener('keydown', onKey);
    return () => {
      observer.disconnect();
      removeEventListener('keydown', onKey);
    };
  }, [origin]);

  return (
    <div ref={box} className="stack gap-3">
      <header className="row gap-2">
        <AgentAvatar agent="web-designer" />
        <div className="stack gap-0 grow">
          <h1>{text.title}</h1>
          <small className="truncate">
            {[site.name, page && pageName(page)].filter(Boolean).join(' · ')}
          </small>
        </div>
        {site.scripted && <ScriptedBadge />}
        <button
          className="btn btn-ghost btn-small"
          aria-label={close}
          onClick={() => tell(origin, { type: 'close' })}
        >
          <Icon name="close" />
        </button>
      </header>
      {page && mayWrite && <Work key={page} site={site} page={page} />}
      {mayWrite === false && <p className="muted">{readOnly}</p>}
      {parent === window && <p className="muted">{text.notFramed}</p>}
    </div>
  );
}

function Work({ site, page }: { site: Site; page: string }) {
  const [instructions, setInstructions] = useDraft(`console.${site.id}.${page}`, '');
  const [taskId, setTaskId] = useDraft<string | null>(`console-task.${site.id}.${page}`, null);
  if (!taskId) {
    return (
      <Ask site={site} page={page} instructions={instructions} onType={setInstructions} onAsked={setTaskId} />
    );
  }
  return (
    <Change
      site={site}
      id={taskId}
      onLeave={() => setTaskId(null)}
      onDone={() => {
        setTaskId(null);
        setInstructions('');
        tell(originOf(site), { type: 'reload' });
      }}
    />
  );
}
