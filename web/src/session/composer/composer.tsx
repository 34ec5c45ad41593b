import './composer.css';
import { type KeyboardEvent, useRef, useState } from 'react';
import { NoModelNotice } from '../../home/no-model-notice';
import { useFormat } from '../../i18n/format';
import { AgentAvatar, useAgentName } from '../../ui/agent';
import { Icon } from '../../ui/icon';
import { Problem, Refusal } from '../../ui/states';
import { useSessionScope } from '../session-scope';
import { useDraft } from '../use-draft';
import { type DocumentProblem, lengthOf, messageLimit, readDocument } from './read-document';
import { useComposerStrings } from './strings';
import { useFileDrop } from './use-file-drop';
import type { Recipient } from './use-recipient';
import { useSendMessage } from './use-send-message';

/** On a touch keyboard there is no Shift+Enter, so Enter has to make the new line. */
const enterSends = () => !matchMedia('(pointer: coarse)').matches;

export function Composer({ recipient }: { recipient: Recipient }) {
  const text = useComposerStrings();
  const { number } = useFormat();
  const nameOf = useAgentName();
  const { session } = useSessionScope();
  const [draft, setDraft] = useDraft(`${session.id}.message`, '');
  const [refusedFiles, setRefusedFiles] = useState<{ name: string; problem: DocumentProblem }[]>([]);
  const field = useRef<HTMLTextAreaElement>(null);
  // Whatever was typed while the message was on its way stays.
  const send = useSendMessage((sent) =>
    setDraft((now) => (now.startsWith(sent) ? now.slice(sent.length) : now)),
  );

  const { agent, isJoining } = recipient;
  const isTooLong = draft.length > messageLimit && lengthOf(draft) > messageLimit;
  const canSend = draft.trim() !== '' && !isTooLong && !isJoining && !send.isPending;

  function submit() {
    if (!canSend) return;
    setRefusedFiles([]);
    recipient.choose(agent);
    send.mutate({ agent, text: draft });
    field.current?.focus();
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing || !enterSends()) return;
    event.preventDefault();
    submit();
  }

  async function addDocuments(files: File[]) {
    setRefusedFiles([]);
    for (const file of files) {
      const read = await readDocument(file);
      if ('problem' in read) setRefusedFiles((others) => [...others, { name: file.name, ...read }]);
      else setDraft((now) => (now.trim() === '' ? read.text : `${now}\n\n${read.text}`));
    }
    field.current?.focus();
  }
  const isDragging = useFileDrop((files) => void addDocuments(files));

  return (
    <>
      <NoModelNotice />
      {refusedFiles.map(({ name, problem }) => (
        <Problem key={name}>{text.documents[problem](name, number(messageLimit))}</Problem>
      ))}
      {isTooLong && <Problem>{text.tooLong(number(lengthOf(draft)), number(messageLimit))}</Problem>}
      <Refusal error={send.error} />
      <form
        className="composer"
        onSubmit={(event) => {
          event.preventDefault();
          submit();
        }}
      >
        {isDragging && <p className="composer-drop">{text.dropHere}</p>}
        <textarea
          ref={field}
          aria-label={text.message}
          placeholder={isJoining ? text.joining(nameOf(agent)) : text.placeholder(nameOf(agent))}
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
          <FilePicker onFiles={(files) => void addDocuments(files)} />
          <small className="composer-keys wide-only truncate">{draft !== '' && text.keys}</small>
          <button className="btn btn-primary btn-small" disabled={!canSend}>
            {session.workingAgents.includes(agent) ? text.queue : text.send}
          </button>
        </div>
      </form>
    </>
  );
}

function FilePicker({ onFiles }: { onFiles: (files: File[]) => void }) {
  const text = useComposerStrings();
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button
        type="button"
        className="btn btn-ghost btn-small icon-button"
        aria-label={text.attach}
        title={text.attach}
        onClick={() => input.current?.click()}
      >
        <Icon name="file" />
      </button>
      <input
        ref={input}
        type="file"
        hidden
        multiple
        accept=".md,.markdown,.txt,text/*"
        onChange={({ target }) => {
          onFiles([...(target.files ?? [])]);
          target.value = '';
        }}
      />
    </>
  );
}
