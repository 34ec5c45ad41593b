import { useQuery } from '@tanstack/react-query';
import { useArchitectureStrings } from './strings';
import { Loading } from '../../ui/states';

/** Below this a label cannot be read, so a wider diagram scrolls instead of shrinking further. */
const smallestScale = 0.7;

interface Props {
  source: string;
  label: string;
  /** The id of the element that says the same in words. */
  describedBy: string;
}

export function Diagram({ source, label, describedBy }: Props) {
  const text = useArchitectureStrings();
  const { data, isError } = useQuery({
    queryKey: ['diagram', source],
    queryFn: async () => (await import('./draw')).draw(source),
    staleTime: 'static',
    structuralSharing: false,
  });
  if (!data) {
    return (
      <div className="diagram">
        {isError ? <p className="muted text-center">{text.notDrawn}</p> : <Loading />}
      </div>
    );
  }
  return (
    <div className="diagram" role="img" aria-label={label} aria-details={describedBy} tabIndex={0}>
      <svg
        viewBox={`0 0 ${data.width} ${data.height}`}
        style={{ maxWidth: data.width, minWidth: data.width * smallestScale }}
      >
        {data.shapes}
      </svg>
    </div>
  );
}
