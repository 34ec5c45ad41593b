import { Link } from 'wouter';
import { useTeam } from '../api/queries';
import { useMay } from '../people/me';
import { Icon } from '../ui/icon';
import { useHomeStrings } from './strings';

export function NoModelNotice() {
  const text = useHomeStrings();
  const maySetKey = useMay('setModelKey');
  if (useTeam().data?.modelConfigured !== false) return null;
  return (
    <div className="notice tone-info small">
      <Icon name="info" />
      <p>
        {text.noModel} {maySetKey && <Link href="/settings">{text.connectModel}</Link>}
      </p>
    </div>
  );
}
