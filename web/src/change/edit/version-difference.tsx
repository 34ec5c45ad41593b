import { ChangedFields } from '../../artifacts/versions/changed-fields';
import { useVersionStrings } from '../../artifacts/versions/strings';
import { useComparison } from '../../artifacts/versions/use-comparison';
import { Loaded } from '../../ui/states';

/** Between two versions of a rule or a story. */
export function VersionDifference({ itemKey, from, to }: { itemKey: string; from: number; to: number }) {
  const { same } = useVersionStrings();
  return (
    <Loaded query={useComparison(itemKey, from, to)}>
      {({ changes: [whole] }) =>
        whole ? (
          <div className="card card-flush compact-difference">
            <ChangedFields fields={whole.fields} />
          </div>
        ) : (
          <p className="muted">{same}</p>
        )
      }
    </Loaded>
  );
}
