import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { ApiError } from '../../api/client';
import { Icon } from '../../ui/icon';
import { Loaded } from '../../ui/states';
import type { Task } from '../api';
import { NewTab } from '../pieces';
import { type Line, readDiff } from './read-diff';
import { useTaskStrings } from './strings';

const linesShown = 1_000;

export function Screenshots({ task }: { task: Task }) {
  const text = useTaskStrings();
  const shots = [
    { label: text.before, url: task.beforeUrl },
    { label: text.after, url: task.afterUrl },
  ];
  if (!task.beforeUrl && !task.afterUrl) return null;
  return (
    <div className="screenshots">
      {shots.map(
        ({ label, url }) =>
          url && (
            <NewTab key={label} href={url}>
              <img src={url} alt={label} loading="lazy" />
              <small aria-hidden>{label}</small>
            </NewTab>
          ),
      )}
    </div>
  );
}

interface FileProps {
  kind: 'diff' | 'log';
  url: string;
}

/** Fetched only once it is opened. */
export function TextFile({ startsOpen = false, ...file }: FileProps & { startsOpen?: boolean }) {
  const [isOpen, setOpen] = useState(startsOpen);
  return (
    <details
      className="text-file"
      open={isOpen}
      onToggle={({ currentTarget }) => setOpen(currentTarget.open)}
    >
      <summary>
        <Icon name="chevron-right" />
        {useTaskStrings()[file.kind]}
      </summary>
      {isOpen && <Lines {...file} />}
    </details>
  );
}

async function readLines(url: string): Promise<string[]> {
  const response = await fetch(url);
  if (!response.ok) throw new ApiError('unreachable', '', response.status);
  return (await response.text()).trimEnd().split('\n');
}

/** A diff is read from its start, and a log's cause is at its end. */
const excerptOf = (kind: FileProps['kind'], lines: string[]): Line[] =>
  kind === 'diff'
    ? readDiff(lines.slice(0, linesShown))
    : lines.slice(-linesShown).map((words) => ({ words }));

function Lines({ kind, url }: FileProps) {
  const text = useTaskStrings();
  const query = useQuery({ queryKey: ['file', url], queryFn: () => readLines(url), staleTime: 'static' });
  return (
    <Loaded query={query}>
      {(lines) => (
        <>
          <pre tabIndex={0} role="group" aria-label={text[kind]}>
            {excerptOf(kind, lines).map(({ words, role }, index) => (
              <span key={index} data-role={role}>
                {words || ' '}
              </span>
            ))}
          </pre>
          {lines.length > linesShown && (
            <NewTab className="small" href={url}>
              {text.wholeFile}
            </NewTab>
          )}
        </>
      )}
    </Loaded>
  );
}
