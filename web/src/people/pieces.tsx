import './people.css';
import type { ReactNode } from 'react';
import { Icon } from '../ui/icon';

export const ListCard = ({ title, children }: { title: string; children: ReactNode }) => (
  <section className="card card-flush">
    <header className="card-header">
      <h2>{title}</h2>
    </header>
    <ul className="list">{children}</ul>
  </section>
);

interface RowProps {
  icon: string;
  name: string;
  badges?: ReactNode;
  details: ReactNode[];
  /** Its buttons, which are grouped under its name for those who hear them. */
  children?: ReactNode;
}

export const Row = ({ icon, name, badges, details, children }: RowProps) => (
  <li className="access-row">
    <span className="avatar tone-neutral">
      <Icon name={icon} />
    </span>
    <div className="stack gap-0 access-row-text">
      <div className="row wrap gap-2">
        <strong>{name}</strong>
        {badges}
      </div>
      {details.map((detail, index) => (
        <small key={index}>{detail}</small>
      ))}
    </div>
    {children && (
      <div className="row wrap gap-1" role="group" aria-label={name}>
        {children}
      </div>
    )}
  </li>
);
