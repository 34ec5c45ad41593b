import { useEffect, useState } from 'react';
import { api } from '../../api/client';
import type { Schemas } from '../../api/types';
import { useCommand } from '../../api/use-command';
import type { Site } from '../../sites/api';
import { useFormStrings } from '../../sites/forms/strings';
import { SuggestionList } from '../../sites/forms/suggestions';
import { SiteRefusal } from '../../sites/pieces';
import { submitOnModEnter, submitted } from '../../ui/forms';
import { Icon } from '../../ui/icon';
import { useCommonStrings } from '../../ui/strings';
import type { Picked } from '../messages';
import { originOf, tell, useMessages } from './page-link';
import { useConsoleStrings } from './strings';

interface Props {
  site: Site;
  page: string;
  instructions: string;
  onType: (instructions: string) => void;
  onAsked: (taskId: string) => void;
}

export function Ask({ site, page, instructions, onType, onAsked }: Props) {
  const text = useConsoleStrings();
  const { cancel } = useCommonStrings();
  const { suggestedHint } = useFormStrings();
  const { element, forget, isPicking, setPicking } = usePicking(originOf(site));
  const ask = useCommand(
    (headers, body: Schemas['ConsoleBrief']) =>
      api.POST('/api/sites/{site}/console', { headers, params: { path: { site: site.id } }, body }),
    ({ id }) => onAsked(id),
  );
  const picked = element && { selector: element.selector, html: element.html };

  if (site.scripted) {
    return (
      <>
        <small>{suggestedHint}</small>
        <SuggestionList site={site} disabled={ask.isPending} onChoose={ask.mutate} />
        <SiteRefusal error={ask.error} />
      </>
    );
  }
  if (isPicking) {
    return (
      <div className="spread">
        <p className="small">{text.pickHint}</p>
        <button className="btn btn-small" onClick={() => setPicking(false)}>
          {cancel}
        </button>
      </div>
    );
  }
  return (
    <form
      className="stack gap-3"
      onSubmit={submitted(() => ask.isPending || ask.mutate({ page, instructions, element: picked }))}
      onKeyDown={submitOnModEnter}
    >
      {element ? (
        <div className="row gap-1 picked">
          <span className="small grow truncate">{element.label}</span>
          <button type="button" className="btn btn-ghost btn-small" aria-label={text.unpick} onClick={forget}>
            <Icon name="close" />
          </button>
        </div>
      ) : (
        <button type="button" className="btn" onClick={() => setPicking(true)}>
          <Icon name="pin" />
          {text.pick}
        </button>
      )}
      <label className="field">
        {text.what}
        <textarea
          required
          autoFocus
          rows={3}
          value={instructions}
          onChange={({ target }) => onType(target.value)}
        />
      </label>
      <SiteRefusal error={ask.error} />
      <div className="spread">
        <small>{text.nothingLive}</small>
        <button className="btn btn-primary" aria-disabled={ask.isPending}>
          {text.preview}
        </button>
      </div>
    </form>
  );
}

/** An element is taken only while the person has asked to pick one. */
function usePicking(origin: string) {
  const [element, setElement] = useState<Picked>();
  const [isPicking, setPicking] = useState(false);
  useMessages(origin, (message) => {
    if (!isPicking || message.type === 'page') return;
    if (message.type === 'picked') setElement(message.element);
    setPicking(false);
  });
  useEffect(() => {
    tell(origin, { type: 'picking', isOn: isPicking });
    tell(origin, { type: 'mark', selector: element?.selector });
    return () => {
      tell(origin, { type: 'picking', isOn: false });
      tell(origin, { type: 'mark' });
    };
  }, [origin, isPicking, element]);
  return { element, forget: () => setElement(undefined), isPicking, setPicking };
}
