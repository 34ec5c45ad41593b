import { useState } from 'react';
import { api } from '../../api/client';
import { useCommand } from '../../api/use-command';
import { useDraft } from '../../session/use-draft';
import { useProjectScope } from '../../shell/project-scope';
import { submitOnModEnter, submitted } from '../../ui/forms';
import { Icon } from '../../ui/icon';
import { Refusal } from '../../ui/states';
import type { Question } from './queries';
import { useQuestionStrings } from './question-strings';

export function AnswerForm({ question: { id, status } }: { question: Question }) {
  const text = useQuestionStrings();
  const { project } = useProjectScope();
  const [draft, setDraft] = useDraft(`${id}.answer`, '');
  // Once open it stays so, since another's answer may come while this one is being written.
  const [isOpen, setOpen] = useState(status !== 'answered' || draft !== '');
  const [isAskedFor, setAskedFor] = useState(false);
  const answer = useCommand(
    (headers, words: string) =>
      api.POST('/api/projects/{project}/questions/{id}/answers', {
        headers,
        params: { path: { project: project.id, id } },
        body: { text: words },
      }),
    (_, words) => setDraft((now) => (now === words ? '' : now)),
  );
  const canSend = draft.trim() !== '' && !answer.isPending;

  if (!isOpen) {
    const open = () => {
      setOpen(true);
      setAskedFor(true);
    };
    return (
      <button className="btn btn-small" onClick={open}>
        {text.addAnswer}
      </button>
    );
  }
  return (
    <form
      className="stack gap-2 comment-box"
      onSubmit={submitted(() => canSend && answer.mutate(draft))}
      onKeyDown={submitOnModEnter}
    >
      <textarea
        aria-label={text.yourAnswer}
        placeholder={status === 'answered' ? text.addAnswer : text.yourAnswer}
        rows={2}
        maxLength={10_000}
        autoFocus={isAskedFor}
        value={draft}
        onChange={({ target }) => setDraft(target.value)}
      />
      <Refusal error={answer.error} />
      <div className="spread">
        <small>{text.hint}</small>
        <button className="btn btn-small" aria-disabled={!canSend}>
          <Icon name="send" />
          {text.send}
        </button>
      </div>
    </form>
  );
}
