import type { ReactNode } from 'react';
import { Icon } from '../../ui/icon';

/** A few words that name the text below them. Nothing, when there is no text. */
export function Labelled({ label, children }: { label: string; children: string | string[] | undefined }) {
  if (!children?.length) return null;
  return (
    <div className="stack gap-1">
      <h3 className="eyebrow">{label}</h3>
      {typeof children === 'string' ? (
        <p className="written">{children}</p>
      ) : (
        <ul className="written bullets">
          {children.map((line, index) => (
            <li key={index}>{line}</li>
          ))}
        </ul>
      )}
    </div>
  );
}

export const Warning = ({ children }: { children: ReactNode }) => (
  <div className="notice tone-warning small">
    <Icon name="alert" />
    <div className="stack gap-2 grow">{children}</div>
  </div>
);

export const DownloadButton = ({ href, children }: { href: string; children: string }) => (
  <a className="btn btn-small" href={href} download>
    <Icon name="download" />
    {children}
  </a>
);
