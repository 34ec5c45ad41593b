import { useState } from 'react';
import { useDraft } from '../../session/use-draft';
import { linesOf, submitOnModEnter, submitted } from '../../ui/forms';
import { Icon } from '../../ui/icon';
import { Problem } from '../../ui/states';
import type { Site } from '../api';
import { SiteRefusal } from '../pieces';
import { useSiteStrings } from '../strings';
import { type Attached, ImageField, useIsUploading } from './image-field';
import { useFormStrings } from './strings';
import { useQueueBrief } from './use-queue-brief';

const targets = ['one', 'new', 'all'] as const;
const blankContent = { instructions: '', draft: '', videos: '', images: [] as Attached[] };
const blank = { target: 'one' as (typeof targets)[number], path: '/', ...blankContent };

export function BriefForm({ site }: { site: Site }) {
  const text = useFormStrings();
  const targetNames = useSiteStrings().targets;
  const [brief, setBrief] = useDraft(`brief.${site.id}`, blank);
  const [startsUnfolded] = useState(brief.draft !== '' || brief.videos !== '');
  const [badLink, setBadLink] = useState<string>();
  const change = (part: Partial<typeof blank>) => setBrief((current) => ({ ...current, ...part }));
  const queue = useQueueBrief(site.id, () => change(blankContent));
  const isWaiting = useIsUploading() || queue.isPending;

  const bound = (name: 'path' | 'instructions' | 'draft' | 'videos') => ({
    value: brief[name],
    readOnly: queue.isPending,
    onChange: ({ target }: { target: { value: string } }) => change({ [name]: target.value }),
  });

  function send() {
    const videos = linesOf(brief.videos);
    const notALink = videos.find((line) => !/^https?:\/\/\S+$/i.test(line));
    setBadLink(notALink);
    if (isWaiting || notALink) return;
    queue.mutate({
      page: { one: brief.path.trim(), new: 'new', all: '*' }[brief.target],
      instructions: brief.instructions,
      draft: brief.draft.trim() || undefined,
      images: brief.images.map(({ id }) => id),
      videos,
    });
  }

  return (
    <section className="stack gap-3">
      <div className="spread">
        <h2>{text.newBrief}</h2>
        <a className="small narrow-only" href="#queue">
          {text.toQueue}
        </a>
      </div>
      <form className="card stack" onSubmit={submitted(send)} onKeyDown={submitOnModEnter}>
        <div className="segmented" role="radiogroup" aria-label={text.target}>
          {targets.map((target) => (
            <label key={target}>
              <input
                type="radio"
                name="target"
                checked={brief.target === target}
                onChange={() => change({ target })}
              />
              {targetNames[target]}
            </label>
          ))}
        </div>
        {brief.target === 'one' && (
          <label className="field">
            {text.page}
            <input required maxLength={500} autoCapitalize="none" spellCheck={false} {...bound('path')} />
            <small>{text.pageHint}</small>
          </label>
        )}
        <label className="field">
          {text.instructions}
          <textarea required rows={4} placeholder={text.instructionsPlaceholder} {...bound('instructions')} />
        </label>
        <ImageField
          site={site.id}
          label={text.images}
          images={brief.images}
          onChange={(update) => setBrief((current) => ({ ...current, images: update(current.images) }))}
        />
        <details open={startsUnfolded}>
          <summary>
            <Icon name="chevron-right" />
            {text.more}
          </summary>
          <div className="stack">
            <label className="field">
              {text.draft}
              <textarea rows={4} {...bound('draft')} />
              <small>{text.draftHint}</small>
            </label>
            <label className="field">
              {text.videos}
              <textarea rows={2} spellCheck={false} {...bound('videos')} />
              <small>{text.onePerLine}</small>
            </label>
          </div>
        </details>
        {badLink ? <Problem>{text.notALink(badLink)}</Problem> : <SiteRefusal error={queue.error} />}
        <button className="btn btn-primary" aria-disabled={isWaiting}>
          {text.queueIt}
        </button>
      </form>
    </section>
  );
}
