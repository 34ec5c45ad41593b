import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useRefusalText } from '../i18n/refusals';
import { Icon } from './icon';
import { useCommonStrings } from './strings';

export function Loading() {
  return (
    <div className="skeleton" role="status">
      <span className="visually-hidden">{useCommonStrings().loading}</span>
      <div />
      <div />
      <div />
    </div>
  );
}

interface EmptyProps {
  icon: string;
  title: string;
  tone?: string;
  action?: ReactNode;
  children?: ReactNode;
}

export function Empty({ icon, title, tone = 'neutral', action, children }: EmptyProps) {
  return (
    <div className="empty">
      <span className={`tile tile-large tone-${tone}`}>
        <Icon name={icon} />
      </span>
      <h2>{title}</h2>
      {children && <p className="muted">{children}</p>}
      {action}
    </div>
  );
}

export function Failed({ error, onRetry }: { error: unknown; onRetry?: () => void }) {
  const text = useCommonStrings();
  const refusalText = useRefusalText();
  const retry = onRetry && (
    <button className="btn" onClick={onRetry}>
      {text.tryAgain}
    </button>
  );
  return (
    <div role="alert">
      <Empty icon="alert" tone="danger" title={text.failed} action={retry}>
        {refusalText(error)}
      </Empty>
    </div>
  );
}

/** Shows a query's data once it has some. A refresh that fails leaves what was there. */
export function Loaded<T>({
  query,
  children,
}: {
  query: UseQueryResult<T>;
  children: (data: T) => ReactNode;
}) {
  if (query.data !== undefined) return children(query.data);
  return query.isError ? <Failed error={query.error} onRetry={() => void query.refetch()} /> : <Loading />;
}

/** Why a command did not go through. Nothing, when there is no error. */
export function Refusal({ error }: { error: unknown }) {
  const refusalText = useRefusalText();
  return error ? <Problem>{refusalText(error)}</Problem> : null;
}

export const Problem = ({ children }: { children: ReactNode }) => (
  <div className="notice tone-danger small" role="alert">
    <Icon name="alert" />
    <p className="grow">{children}</p>
  </div>
);
