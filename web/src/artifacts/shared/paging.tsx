import { useRef } from 'react';
import { useFormat } from '../../i18n/format';
import { Icon } from '../../ui/icon';
import { useAddress } from './address';
import { useArtifactStrings } from './strings';

const pageSize = 100;

/** The part of a long list that is drawn: the page in the address, else the one that holds the chosen item. */
export function usePage<T>(items: readonly T[], isChosen: (item: T) => boolean) {
  const pages = Math.ceil(items.length / pageSize);
  const number =
    useAddress().count('page', pages) ?? Math.floor(Math.max(items.findIndex(isChosen), 0) / pageSize) + 1;
  const start = (number - 1) * pageSize;
  return { items: items.slice(start, start + pageSize), number, pages, start, total: items.length };
}

/** Goes last in the section whose list it pages. */
export function Pager({ page }: { page: ReturnType<typeof usePage<unknown>> }) {
  const text = useArtifactStrings();
  const { number } = useFormat();
  const { go } = useAddress();
  const bar = useRef<HTMLElement>(null);
  if (page.pages < 2) return null;

  const button = (to: number, icon: string, label: string) => (
    <button
      className="btn btn-small"
      aria-label={label}
      // Not `disabled`, which would drop the keyboard's focus on reaching the last page.
      aria-disabled={to < 1 || to > page.pages}
      onClick={() => {
        if (to < 1 || to > page.pages) return;
        go({ page: to });
        bar.current?.parentElement?.scrollIntoView();
      }}
    >
      <Icon name={icon} />
    </button>
  );
  return (
    <nav ref={bar} className="pager" aria-label={text.pages}>
      {button(page.number - 1, 'arrow-left', text.previousPage)}
      <small role="status">
        {text.range(number(page.start + 1), number(page.start + page.items.length), number(page.total))}
      </small>
      {button(page.number + 1, 'arrow-right', text.nextPage)}
    </nav>
  );
}
