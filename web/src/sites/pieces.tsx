import type { ReactNode } from 'react';
import { ApiError } from '../api/client';
import { useRefusalText } from '../i18n/refusals';
import { lookUp } from '../i18n/strings';
import { useMe } from '../people/me';
import { Icon } from '../ui/icon';
import { Problem } from '../ui/states';
import { useProblemStrings } from './problem-strings';
import { useSiteStrings } from './strings';

/** Some codes mean another thing for a site than for a session. */
export function useSiteRefusalText(): (error: unknown) => string {
  const { refusals } = useProblemStrings();
  const generalText = useRefusalText();
  return (error) =>
    (error instanceof ApiError ? lookUp(refusals, error.code) : undefined) ?? generalText(error);
}

export function SiteRefusal({ error }: { error: unknown }) {
  const textOf = useSiteRefusalText();
  return error ? <Problem>{textOf(error)}</Problem> : null;
}

export const NewTab = (props: { href: string; className?: string; children: ReactNode }) => (
  <a target="_blank" rel="noreferrer" {...props} />
);

export function AddYourSite() {
  const text = useSiteStrings();
  if (useMe()?.role !== 'owner') return null;
  return (
    <div className="notice tone-info small">
      <Icon name="info" />
      <p>
        {text.addYourSite} <code>npx mutirao site add {text.folder}</code>
      </p>
    </div>
  );
}

export function usePageName(): (page: string) => string {
  const { targets, homePage } = useSiteStrings();
  return (page) => lookUp({ new: targets.new, '*': targets.all, '/': homePage }, page) ?? page;
}
