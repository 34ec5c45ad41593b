import { useId, useState } from 'react';
import { api } from '../../api/client';
import { useCommand } from '../../api/use-command';
import { useRefusalText } from '../../i18n/refusals';
import { useProjectScope } from '../../shell/project-scope';
import { Refusal } from '../../ui/states';
import { useSessionScope } from '../session-scope';
import { useRulesStrings } from './strings';

/** The one click that validates the need. While it cannot be used it stays focusable, and says why. */
export function Readiness({ onValidated }: { onValidated: () => void }) {
  const text = useRulesStrings();
  const refusalText = useRefusalText();
  const { session, path } = useSessionScope();
  const { available, code } = session.readiness;
  const id = useId();
  const [isTooltipDismissed, setTooltipDismissed] = useState(false);
  const confirm = useCommand(
    (headers) =>
      api.POST('/api/projects/{project}/sessions/{session}/readiness', { headers, params: { path } }),
    onValidated,
  );
  // The usual advice is to write to Criativo, which the worked example does not allow.
  const isExampleDone = useProjectScope().project.scripted && code === 'already_ready';
  const why = code ? refusalText(code) : text.readyHint;
  const isUsable = available && !confirm.isPending;

  return (
    <div className="readiness stack gap-2" data-available={available}>
      {available && <Refusal error={confirm.error} />}
      <div className="tooltip-anchor" onPointerEnter={() => setTooltipDismissed(false)}>
        <button
          className={`btn btn-block ${available ? 'btn-primary' : ''}`}
          aria-disabled={!isUsable}
          aria-describedby={`${id}-why ${id}-tooltip`}
          onFocus={() => setTooltipDismissed(false)}
          onKeyDown={({ key }) => key === 'Escape' && setTooltipDismissed(true)}
          onClick={() => {
            if (!isUsable) return;
            setTooltipDismissed(true);
            confirm.mutate();
          }}
        >
          {text.ready}
        </button>
        <p id={`${id}-tooltip`} className="tooltip" role="tooltip" hidden={isTooltipDismissed}>
          {text.readyTooltip}
        </p>
      </div>
      <small id={`${id}-why`} className="text-center">
        {isExampleDone ? text.validated : why}
      </small>
    </div>
  );
}
