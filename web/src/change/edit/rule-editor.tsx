import type { Schemas } from '../../api/types';
import { useCommonStrings } from '../../ui/strings';
import { Editor } from './editor';
import { Segmented } from './fields';
import { useEditStrings } from './strings';
import { useEditDraft } from './use-edit-draft';

export function RuleEditor({ rule, onClose }: { rule: Schemas['Rule']; onClose: () => void }) {
  const { ruleKinds } = useCommonStrings();
  const draft = useEditDraft(rule);
  return (
    <Editor item={rule} draft={draft} onClose={onClose}>
      <Segmented
        label={useEditStrings().kind}
        options={['rule', 'constraint', 'question'] as const}
        nameOf={(kind) => ruleKinds[kind]}
        value={draft.value.kind}
        onChange={(kind) => draft.set({ kind })}
      />
    </Editor>
  );
}
