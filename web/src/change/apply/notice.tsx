import { useItemNames } from '../names';
import { useChanges } from '../queries';
import { ApplyButton } from './apply-button';
import { useApplyStrings } from './strings';

export default function Notice() {
  const text = useApplyStrings();
  const names = useItemNames();
  const keys = useChanges().data?.pending.updates.flatMap((update) => update.keys) ?? [];
  if (keys.length === 0) return null;
  return (
    <section className="notice small align-center" aria-label={text.region}>
      <p className="grow">{text.waiting(names(keys))}</p>
      <ApplyButton />
    </section>
  );
}
