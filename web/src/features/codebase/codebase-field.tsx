import { useCodebases } from '../../api/queries';
import { useCodebaseStrings } from './strings';

/** For the form of a new project. Nothing, on an install that declares no codebase. */
export function CodebaseField() {
  const text = useCodebaseStrings();
  const choices = useCodebases(true).data;
  if (!choices?.length) return null;
  return (
    <label className="field">
      {text.codebase}
      <select name="codebase">
        <option value="">{text.none}</option>
        {choices.map(({ id }) => (
          <option key={id}>{id}</option>
        ))}
      </select>
      <small>{text.noneHint}</small>
    </label>
  );
}
