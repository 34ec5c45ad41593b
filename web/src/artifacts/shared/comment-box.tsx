import { useId } from 'react';
import { Link } from 'wouter';
import { create } from 'zustand';
import { createJSONStorage, persist } from 'zustand/middleware';
import { api } from '../../api/client';
import type { Schemas } from '../../api/types';
import { useCommand } from '../../api/use-command';
import { useMayWrite } from '../../people/me';
import { sessionPath, useProjectScope } from '../../shell/project-scope';
import { useAgentName } from '../../ui/agent';
import { submitOnModEnter, submitted } from '../../ui/forms';
import { Icon } from '../../ui/icon';
import { Refusal } from '../../ui/states';
import { useArtifactStrings } from './strings';

/** By subject, so that a half-written comment outlasts a reload and a look at another screen. */
const useDrafts = create<Partial<Record<string, string>>>()(
  persist(() => ({}), { name: 'mutirao.comments', storage: createJSONStorage(() => sessionStorage) }),
);

/** Give it a `key`, so that what became of one comment is not shown under another subject. */
export function CommentBox({ about, label }: { about: string; label: string }) {
  const text = useArtifactStrings();
  const { project } = useProjectScope();
  const fieldId = useId();
  const draftKey = `${project.id}/${about}`;
  const draft = useDrafts((drafts) => drafts[draftKey] ?? '');

  const comment = useCommand(
    (headers, words: string) =>
      api.POST('/api/projects/{project}/comments', {
        params: { path: { project: project.id } },
        headers,
        body: { about, text: words },
      }),
    (_, words) => {
      if (useDrafts.getState()[draftKey] === words) useDrafts.setState({ [draftKey]: undefined });
    },
  );
  const canSend = draft.trim() !== '' && !comment.isPending;
  if (!useMayWrite()) return null;

  return (
    <form
      className="stack gap-2 comment-box"
      onSubmit={submitted(() => canSend && comment.mutate(draft))}
      onKeyDown={submitOnModEnter}
    >
      <label className="eyebrow" htmlFor={fieldId}>
        {label}
      </label>
      <textarea
        id={fieldId}
        rows={2}
        placeholder={text.commentPlaceholder}
        value={draft}
        onChange={({ target }) => useDrafts.setState({ [draftKey]: target.value })}
      />
      <Refusal error={comment.error} />
      <div className="spread align-start">
        <div className="grow" role="status">
          {comment.data && <Receipt receipt={comment.data} />}
        </div>
        <button className="btn btn-small" aria-disabled={!canSend}>
          <Icon name="send" />
          {text.send}
        </button>
      </div>
    </form>
  );
}

function Receipt({ receipt: { delivery, agent, sessionId } }: { receipt: Schemas['CommentReceipt'] }) {
  const { said, link } = useArtifactStrings().delivered[delivery];
  const { project } = useProjectScope();
  return (
    <p className="small">
      {said(useAgentName()(agent))} <Link href={sessionPath(project.id, sessionId)}>{link}</Link>
    </p>
  );
}
