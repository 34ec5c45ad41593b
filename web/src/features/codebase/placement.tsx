import './codebase.css';
import type { Schemas } from '../../api/types';
import { useCodebaseStrings } from './strings';

export type Placement = Schemas['ProjectCodebase']['features'][number];

/** Where a feature stands in the codebase. Nothing, until it has been read or written to. */
export function PlacementFacts({ placement }: { placement: Placement }) {
  const text = useCodebaseStrings();
  const { branch, directory, pinnedCommit, pushed, notice } = placement;
  if (!branch && !pinnedCommit) return null;
  const fact = (label: string, value: string | undefined, shown = value) =>
    value && (
      <span>
        {label} <code title={value}>{shown}</code>
      </span>
    );
  return (
    <p className="placement">
      {fact(text.branch, branch)}
      {fact(text.directory, directory)}
      {fact(text.pinned, pinnedCommit, pinnedCommit?.slice(0, 7))}
      {branch && (
        <span className={`badge tone-${pushed ? 'success' : notice ? 'warning' : 'neutral'}`}>
          {pushed ? text.pushed : text.notPushed}
        </span>
      )}
      {notice && <span lang="en">{notice}</span>}
    </p>
  );
}
