import { useArtifacts } from '../../api/queries';
import { useAddress } from '../../artifacts/shared/address';
import { useProjectScope } from '../../shell/project-scope';
import { Dialog } from '../../ui/dialog';
import type { Intent } from './edit-dialogs';
import { EditForm } from './edit-form';
import { type Editable, editableOf } from './requests';
import { RuleEditor } from './rule-editor';
import { StoryEditor } from './story-editor';
import { useEditStrings } from './strings';
import { VersionDifference } from './version-difference';

export default function EditDialog({ intent }: { intent: Intent }) {
  const text = useEditStrings();
  const { get, count, go } = useAddress();
  const { project, feature } = useProjectScope();
  const artifacts = useArtifacts(project.id, feature.id).data;
  const item = artifacts && editableOf(artifacts, get(intent));
  if (!item) return null;

  const onClose = () => go({ [intent]: undefined, version: undefined }, { replace: true });
  const titles = { edit: text.editItem, withdraw: text.withdrawItem, restore: text.bringBackItem };
  return (
    <Dialog title={titles[intent](item.key)} onClose={onClose} wide>
      {intent === 'withdraw' ? (
        <Withdrawal item={item} onClose={onClose} />
      ) : intent === 'restore' ? (
        <Restoring item={item} version={count('version', item.version)} onClose={onClose} />
      ) : 'criteria' in item ? (
        <StoryEditor story={item} artifacts={artifacts} onClose={onClose} />
      ) : (
        <RuleEditor rule={item} onClose={onClose} />
      )}
    </Dialog>
  );
}

interface Props {
  item: Editable;
  onClose: () => void;
}

const Wording = ({ item }: { item: Editable }) => (
  <blockquote className="stack gap-1" dir="auto">
    <strong>{item.title}</strong>
    <p className="written">{item.description}</p>
  </blockquote>
);

function Withdrawal({ item, onClose }: Props) {
  const text = useEditStrings();
  return (
    <EditForm
      itemKey={item.key}
      edit={{ baseVersion: item.version, retired: true }}
      submit={text.withdraw}
      onEnd={onClose}
    >
      <Wording item={item} />
      <small>{text.withdrawHint}</small>
    </EditForm>
  );
}

/** With no `version`, a withdrawn item comes back as it last was. */
function Restoring({ item, version, onClose }: Props & { version?: number }) {
  const text = useEditStrings();
  return (
    <EditForm
      itemKey={item.key}
      edit={{ baseVersion: item.version, restoreVersion: version, retired: false }}
      submit={text.bringBack}
      onEnd={onClose}
    >
      {version ? (
        <VersionDifference itemKey={item.key} from={item.version} to={version} />
      ) : (
        <Wording item={item} />
      )}
      <small>{text.bringBackHint(item.version + 1)}</small>
    </EditForm>
  );
}
