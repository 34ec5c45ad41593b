import './composer.css';
import { type KeyboardEvent, useRef } from 'react';
import { NoModelNotice } from '../../home/no-model-notice';
import { useFormat } from '../../i18n/format';
import { useMe } from '../../people/me';
import { AgentAvatar, useAgentName } from '../../ui/agent';
import { Problem, Refusal } from '../../ui/states';
import { entryAgent, useSessionScope } from '../session-scope';
import { useDraft } from '../use-draft';
import { AttachmentChips, FilePicker, lengthOfAll, PathPicker } from './attachments';
import { documentLimit, lengthOf, messageLimit } from './read-document';
import { useComposerStrings } from './strings';
import { useAttachments } from './use-attachments';
import { useFileDrop } from './use-file-drop';
import type { Recipient } from './use-recipient';
import { useSendMessage } from './use-send-message';

/** On a touch keyboard there is no Shift+Enter, so Enter has to make the new line. */
const enterSends = () => !matchMedia('(pointer: coarse)').matches;

export function Composer({ recipient }: { recipient: Recipient }) {
  const text = useComposerStrings();
  const me = useMe();
  if (!me) return null;
  return me.may.write ? (
    <MessageBox recipient={recipient} />
  ) : (
    <small className="text-center">{text.onlyReading}</small>
  );
}

function MessageBox({ recipient }: { recipient: Recipient }) {
  const text = useComposerStrings();
  const { number } = useFormat();
  const nameOf = useAgentName();
  const { session } = useSessionScope();
  const [draft, setDraft] = useDraft(`${session.id}.message`, '');
  const { attached, refused, add, addFiles, remove } = useAttachments(session.id);
  const field = useRef<HTMLTextAreaElement>(null);
  const focus = () => field.current?.focus();
  // Whatever was typed or attached while the message was on its way stays.
  const send = useSendMessage((sent) => {
    setDraft((now) => (now.startsWith(sent.text) ? now.slice(sent.text.length) : now));
    remove(sent.documents ?? []);
  });

  const { agent, isJoining } = recipient;
  const unsaid =
    attached.length === 0 ? '' : (agent === entryAgent ? text.takeRules : text.read)(attached.length);
  const message = draft.trim() === '' ? unsaid : draft;
  const length = lengthOf(message) + lengthOfAll(attached);
  const excess =
    attached.length > documentLimit
      ? text.tooMany(documentLimit)
      : length > messageLimit && text.tooLong(number(length), number(messageLimit), attached.length > 0);
  const canSend = message !== '' && !excess && !isJoining && !send.isPending;

  function submit() {
    if (!canSend) return;
    recipient.choose(agent);
    send.mutate({ agent, text: message, documents: attached.length > 0 ? attached : undefined });
    focus();
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing || !enterSends()) return;
    event.preventDefault();
    submit();
  }

  const onFiles = (files: File[]) => void addFiles(files).then(focus);
  const isDragging = useFileDrop(onFiles);

  return (
    <>
      <NoModelNotice />
      {refused.map(({ name, problem }) => (
        <Problem key={name}>{text.documents[problem](name, number(messageLimit))}</Problem>
      ))}
      {excess && <Problem>{excess}</Problem>}
      <Refusal error={send.error} />
      <div className="composer">
        {isDragging && <p className="composer-drop">{text.dropHere}</p>}
        <AttachmentChips
          attached={attached}
          length={length}
          onRemove={(one) => {
            remove([one]);
            if (send.isError) send.reset();
            focus();
          }}
        />
        <textarea
          ref={field}
          aria-label={text.message}
          placeholder={isJoining ? text.joining(nameOf(agent)) : unsaid || text.placeholder(nameOf(agent))}
          rows={2}
          autoFocus={enterSends()}
          value={draft}
          onChange={({ target }) => setDraft(target.value)}
          onKeyDown={onKeyDown}
        />
        <div className="row gap-2">
          <AgentAvatar agent={agent} small />
          <select
            className="compact quiet"
            aria-label={text.recipient}
            value={agent}
            onChange={({ target }) => recipient.choose(target.value)}
          >
            {[...session.activeAgents, ...(isJoining ? [agent] : [])].map((id) => (
              <option key={id} value={id}>
                {nameOf(id)}
              </option>
            ))}
          </select>
          <FilePicker onFiles={onFiles} />
          <PathPicker onPath={(name) => add({ name })} />
          <small className="composer-keys wide-only truncate">{draft !== '' && text.keys}</small>
          <button className="btn btn-primary btn-small" disabled={!canSend} onClick={submit}>
            {session.workingAgents.includes(agent) ? text.queue : text.send}
          </button>
        </div>
      </div>
    </>
  );
}
