import { useState } from 'react';
import { Link } from 'wouter';
import type { Schemas } from '../../api/types';
import { useActorName } from '../../audit/actor-name';
import { useFormat } from '../../i18n/format';
import { useMayWrite } from '../../people/me';
import { AgentAvatar, useAgentName } from '../../ui/agent';
import { Icon } from '../../ui/icon';
import { Markdown } from '../../ui/markdown';
import { Empty, Loaded } from '../../ui/states';
import { useAddress } from '../shared/address';
import { useChosen } from '../shared/chosen';
import { useItemPaths } from '../shared/item-paths';
import { Pager, usePage } from '../shared/paging';
import { AnswerForm } from './answer-form';
import { PlanTab } from './plan-tabs';
import { type Question, useQuestions } from './queries';
import { useQuestionStrings } from './question-strings';

export function QuestionsPage() {
  const text = useQuestionStrings();
  return (
    <PlanTab>
      <Loaded query={useQuestions()}>
        {(questions) =>
          questions.length > 0 ? (
            <Questions questions={questions} />
          ) : (
            <Empty icon="message" title={text.none}>
              {text.noneHint}
            </Empty>
          )
        }
      </Loaded>
    </PlanTab>
  );
}

function Questions({ questions }: { questions: Question[] }) {
  const { get } = useAddress();
  // Those already answered when the page opened go last. One answered since keeps its place under the reader's eye.
  const [settled] = useState(
    () => new Set(questions.flatMap(({ id, status }) => (status === 'answered' ? id : []))),
  );
  const inOrder = [
    ...questions.filter(({ id }) => !settled.has(id)),
    ...questions.filter(({ id }) => settled.has(id)).reverse(),
  ];
  const page = usePage(inOrder, ({ id }) => id === get('item'));
  return (
    <section className="stack gap-3">
      {page.items.map((question) => (
        <QuestionCard key={question.id} question={question} />
      ))}
      <Pager page={page} />
    </section>
  );
}

function QuestionCard({ question }: { question: Question }) {
  const text = useQuestionStrings();
  const agentName = useAgentName();
  const { itemPath } = useItemPaths();
  const { id, task, agent = '', status, answers } = question;
  const [tone, standing] = {
    awaiting_person: ['warning', text.awaitingPerson],
    answering: ['info', text.answering(agentName(agent))],
    answered: ['success', text.answered],
  }[status];
  return (
    <article className="card stack gap-3 plan-question" {...useChosen(id)}>
      <header className="spread wrap gap-2">
        <Byline {...question} />
        <span className={`badge tone-${tone}`} role="status">
          {standing}
        </span>
      </header>
      <Markdown>{question.text}</Markdown>
      {task && (
        <p className="related">
          <small>{text.about}</small>
          <Link className="chip" href={itemPath(task)}>
            {task}
          </Link>
        </p>
      )}
      {answers.map((answer, index) => (
        <div key={index} className="stack gap-1 plan-answer">
          <Byline {...answer} />
          <Markdown>{answer.text}</Markdown>
        </div>
      ))}
      {useMayWrite() && <AnswerForm question={question} />}
    </article>
  );
}

function Byline({ by, client, createdAt }: { by: Schemas['Actor']; client?: string; createdAt: string }) {
  const { dateTime } = useFormat();
  return (
    <p className="row gap-2 small">
      {by.kind === 'agent' ? (
        <AgentAvatar agent={by.id} small />
      ) : (
        <span className="avatar agent-avatar tone-neutral" data-small="">
          <Icon name={client ? 'tool' : 'user'} />
        </span>
      )}
      <span>
        <strong>{useActorName()(by, client)}</strong> <small>· {dateTime(createdAt)}</small>
      </span>
    </p>
  );
}
