import { Icon } from '../../ui/icon';
import type { Site } from '../api';
import { AddYourSite, SiteRefusal, usePageName } from '../pieces';
import { useFormStrings } from './strings';
import { useQueueBrief } from './use-queue-brief';

/** What the example site has in place of the brief form. */
export function Suggestions({ site }: { site: Site }) {
  const text = useFormStrings();
  const queue = useQueueBrief(site.id);
  return (
    <section className="stack gap-3">
      <h2>{text.suggested}</h2>
      <small>{text.suggestedHint}</small>
      <SuggestionList site={site} disabled={queue.isPending} onChoose={queue.mutate} />
      <SiteRefusal error={queue.error} />
      <AddYourSite />
    </section>
  );
}

interface ListProps {
  site: Site;
  disabled: boolean;
  onChoose: (brief: Site['suggestions'][number]) => void;
}

export function SuggestionList({ site, disabled, onChoose }: ListProps) {
  const pageName = usePageName();
  return site.suggestions.map((brief) => (
    <button
      key={brief.instructions}
      className="card row suggestion"
      disabled={disabled}
      onClick={() => onChoose(brief)}
    >
      <span className="stack gap-1 grow">
        <small>{pageName(brief.page)}</small>
        {brief.instructions}
      </span>
      <Icon name="arrow-right" />
    </button>
  ));
}
