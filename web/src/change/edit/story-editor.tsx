import type { Artifacts, Schemas } from '../../api/types';
import { useBacklogStrings } from '../../artifacts/backlog/strings';
import { useArtifactStrings } from '../../artifacts/shared/strings';
import { Icon } from '../../ui/icon';
import { Editor, isBlank } from './editor';
import { Picker, Segmented } from './fields';
import { useEditStrings } from './strings';
import { useEditDraft } from './use-edit-draft';

type Story = Schemas['Story'];

const clauses = ['given', 'when', 'then'] as const;
const mostCriteria = 50;

export function StoryEditor({
  story,
  artifacts,
  onClose,
}: {
  story: Story;
  artifacts: Artifacts;
  onClose: () => void;
}) {
  const text = useEditStrings();
  const shared = useArtifactStrings();
  const draft = useEditDraft(story);
  const { priority, later, criteria, rules, screens } = draft.value;
  const ruleNames = new Map(artifacts.rules.map(({ key, title }) => [key, `${key} ${title}`]));
  const screenNames = new Map(artifacts.prototype?.prototipo.telas.map(({ id, name }) => [id, name]));

  function whatIsUnfinished(): string | undefined {
    if (criteria.some((criterion) => Object.values(criterion).some(isBlank))) return text.unfinished.blank;
    if (rules.length === 0) return text.unfinished.noRule;
    const isAllLive = rules.every((key) => ruleNames.has(key)) && screens.every((id) => screenNames.has(id));
    return isAllLive ? undefined : text.unfinished.withdrawn;
  }

  return (
    <Editor item={story} draft={draft} unfinished={whatIsUnfinished()} onClose={onClose}>
      <div className="row wrap edit-release">
        <Segmented
          label={text.priority}
          options={[1, 2, 3] as const}
          nameOf={(option) => `P${option}`}
          value={priority}
          onChange={(chosen) => draft.set({ priority: chosen })}
        />
        <label className="check small">
          <input
            type="checkbox"
            className="switch"
            checked={later}
            onChange={() => draft.set({ later: !later })}
          />
          {text.later}
        </label>
      </div>
      <Criteria criteria={criteria} onChange={(changed) => draft.set({ criteria: changed })} />
      <Picker
        label={shared.rules}
        searchLabel={text.findRule}
        names={ruleNames}
        chosen={rules}
        onChange={(chosen) => draft.set({ rules: chosen })}
      />
      <Picker
        label={shared.screens}
        searchLabel={text.findScreen}
        names={screenNames}
        chosen={screens}
        onChange={(chosen) => draft.set({ screens: chosen })}
      />
    </Editor>
  );
}

function Criteria({
  criteria,
  onChange,
}: Pick<Story, 'criteria'> & { onChange: (criteria: Story['criteria']) => void }) {
  const text = useEditStrings();
  const backlog = useBacklogStrings();
  return (
    <fieldset className="edit-group stack gap-2">
      <legend>{backlog.criteria}</legend>
      {criteria.map((criterion, index) => (
        <div key={index} className="edit-criterion" role="group" aria-label={text.criterion(index + 1)}>
          <div className="stack gap-1 grow">
            {clauses.map((clause) => (
              <label key={clause}>
                <small>{backlog.clauses[clause]}</small>
                <textarea
                  dir="auto"
                  rows={1}
                  maxLength={10_000}
                  value={criterion[clause]}
                  onChange={({ target }) =>
                    onChange(criteria.with(index, { ...criterion, [clause]: target.value }))
                  }
                />
              </label>
            ))}
          </div>
          {criteria.length > 1 && (
            <button
              type="button"
              className="btn btn-ghost btn-small"
              aria-label={text.remove(text.criterion(index + 1))}
              onClick={() => onChange(criteria.toSpliced(index, 1))}
            >
              <Icon name="trash" />
            </button>
          )}
        </div>
      ))}
      {criteria.length < mostCriteria && (
        <div>
          <button
            type="button"
            className="btn btn-small"
            onClick={() => onChange([...criteria, { given: '', when: '', then: '' }])}
          >
            <Icon name="plus" />
            {text.addCriterion}
          </button>
        </div>
      )}
    </fieldset>
  );
}
