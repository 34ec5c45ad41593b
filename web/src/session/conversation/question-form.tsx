import { useId, useState } from 'react';
import { api } from '../../api/client';
import type { Schemas, Session } from '../../api/types';
import { useCommand } from '../../api/use-command';
import { lookUp } from '../../i18n/strings';
import { useMayWrite } from '../../people/me';
import { useAgentName } from '../../ui/agent';
import { submitted } from '../../ui/forms';
import { Refusal } from '../../ui/states';
import { DecisionCard } from '../decisions/decision-card';
import { useSessionScope } from '../session-scope';
import { useDraft } from '../use-draft';
import { useConversationStrings } from './strings';

type Form = Session['forms'][number];

export function QuestionForm({ form: { id: formId, agent, questions } }: { form: Form }) {
  const text = useConversationStrings();
  const nameOf = useAgentName();
  const { session, path } = useSessionScope();
  const [typed, setTyped] = useDraft<Record<string, string>>(`${formId}.answers`, {});
  const send = useCommand((headers, body: Schemas['FormAnswers']) =>
    api.POST('/api/projects/{project}/sessions/{session}/agents/{agent}/answers', {
      headers,
      params: { path: { ...path, agent } },
      body,
    }),
  );

  const mayAnswer = useMayWrite();
  const scripted = session.nextScriptStep?.answers;
  const answerTo = (id: string) =>
    scripted?.find((given) => given.id === id)?.answer ?? lookUp(typed, id) ?? '';
  const answers = questions
    .map(({ id }) => ({ id, answer: answerTo(id).trim() }))
    .filter(({ answer }) => answer);

  return (
    <DecisionCard
      agent={agent}
      title={text.questionsFrom(nameOf(agent))}
      isRaisedBy={({ type, payload }) => type === 'questions.asked' && payload.formId === formId}
    >
      <form className="stack question-form" onSubmit={submitted(() => send.mutate({ formId, answers }))}>
        {questions.map((question) => (
          <Question
            key={question.id}
            question={question}
            answer={answerTo(question.id)}
            readOnly={scripted !== undefined || !mayAnswer}
            onChange={(answer) => setTyped({ ...typed, [question.id]: answer })}
          />
        ))}
        <Refusal error={send.error} />
        {mayAnswer && (
          <footer>
            {!scripted && <small>{text.skipHint}</small>}
            <button className="btn btn-primary btn-small" disabled={answers.length === 0 || send.isPending}>
              {text.sendAnswers}
            </button>
          </footer>
        )}
      </form>
    </DecisionCard>
  );
}

interface QuestionProps {
  question: Form['questions'][number];
  answer: string;
  readOnly: boolean;
  onChange: (answer: string) => void;
}

function Question({ question: { label, type, options = [] }, answer, readOnly, onChange }: QuestionProps) {
  const text = useConversationStrings();
  const name = useId();
  const field = { readOnly, onChange: ({ target }: { target: { value: string } }) => onChange(target.value) };
  if (type !== 'select') {
    return (
      <label className="field">
        {label}
        <textarea {...field} rows={type === 'text' ? 1 : 3} data-type={type} value={answer} />
      </label>
    );
  }
  return (
    <fieldset className="stack gap-2">
      <legend className="field">{label}</legend>
      {options.map((option) => (
        <label key={option} className="check">
          <input
            type="radio"
            name={name}
            checked={answer === option}
            disabled={readOnly && answer !== option}
            onChange={() => onChange(option)}
          />
          {option}
        </label>
      ))}
      {!readOnly && (
        <OtherAnswer label={text.otherAnswer} answer={answer} options={options} onChange={onChange} />
      )}
    </fieldset>
  );
}

/** It keeps its own text, since what is being typed may pass through the very words of an option. */
function OtherAnswer({
  label,
  answer,
  options,
  onChange,
}: { label: string; options: string[] } & Pick<QuestionProps, 'answer' | 'onChange'>) {
  const [typed, setTyped] = useState(options.includes(answer) ? '' : answer);
  return (
    <input
      aria-label={label}
      placeholder={label}
      value={typed === answer ? typed : ''}
      onChange={({ target }) => {
        setTyped(target.value);
        onChange(target.value);
      }}
    />
  );
}
