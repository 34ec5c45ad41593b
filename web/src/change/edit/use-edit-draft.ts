import { forgetDraft, useDraft } from '../../session/use-draft';
import { useProjectScope } from '../../shell/project-scope';
import type { Editable } from './requests';

export type EditDraft<T extends Editable> = ReturnType<typeof useEditDraft<T>>;

/**
 * Only the fields that the person changed, and the version that they started from. The others follow the item as
 * it is now, so that saving never undoes what someone else did to them. It outlasts Escape and a reload.
 */
export function useEditDraft<T extends Editable>(item: T) {
  const name = `${useProjectScope().project.id}.${item.key}`;
  const [draft, setDraft] = useDraft<{ base: number; changed: Partial<T> }>(name, {
    base: item.version,
    changed: {},
  });
  const isTouched = Object.keys(draft.changed).length > 0;
  const base = isTouched ? draft.base : item.version;
  return {
    base,
    isTouched,
    changed: draft.changed,
    value: { ...item, ...draft.changed },
    set(fields: Partial<T>) {
      const differing = Object.entries({ ...draft.changed, ...fields }).filter(
        ([field, value]) => JSON.stringify(value) !== JSON.stringify(item[field as keyof T]),
      );
      setDraft({ base, changed: Object.fromEntries(differing) as Partial<T> });
    },
    goOn: () => setDraft({ ...draft, base: item.version }),
    forget: () => forgetDraft(name),
  };
}
