import { type CSSProperties, useState } from 'react';
import { api } from '../api/client';
import type { Team } from '../api/types';
import { useCommand } from '../api/use-command';
import { Warning } from '../artifacts/shared/pieces';
import { useFormat } from '../i18n/format';
import { useMay } from '../people/me';
import { useProjectScope } from '../shell/project-scope';
import { Spend } from '../shell/spend';
import { AgentAvatar, lookOf, useAgentName } from '../ui/agent';
import { submitted } from '../ui/forms';
import { Refusal } from '../ui/states';
import { useTeamStrings } from './strings';

export function Spending({ team }: { team: Team }) {
  const text = useTeamStrings();
  const { project } = useProjectScope();
  return (
    <section className="stack gap-3">
      <h2>{text.spend}</h2>
      {project.spentMicros >= project.budgetUsd * 1_000_000 && <Warning>{text.budgetSpent}</Warning>}
      <div className="card card-flush">
        <BudgetForm />
        {project.spendByAgent.length > 0 && <SpendTable team={team} />}
      </div>
      {project.scripted && <small>{text.scriptedSpend}</small>}
      {project.spendIsEstimate && <small>{text.estimate}</small>}
    </section>
  );
}

function BudgetForm() {
  const text = useTeamStrings();
  const { project } = useProjectScope();
  // Until the person types, the field follows the project, which another tab may change.
  const [typed, setTyped] = useState<string>();
  const save = useCommand(
    (headers, budgetUsd: number) =>
      api.PATCH('/api/projects/{project}', {
        params: { path: { project: project.id } },
        headers,
        body: { budgetUsd },
      }),
    () => setTyped(undefined),
  );
  const maySet = useMay('setBudgets');
  const canSave = typed !== undefined && !save.isPending;
  return (
    <form
      className="stack gap-3 budget-form"
      onSubmit={submitted(() => canSave && save.mutate(Number(typed)))}
    >
      <div className="budget-row">
        <div className="stack gap-1 budget-meter">
          {/* The budget binds the worked example too, so here it gets the full meter. */}
          <Spend project={{ ...project, scripted: false }} />
          <small role="status">
            {save.isSuccess && typed === undefined ? text.budgetSaved : text.budgetHint}
          </small>
        </div>
        {maySet && (
          <>
            <label className="field">
              {text.budget}
              <input
                type="number"
                inputMode="decimal"
                required
                min={0}
                max={1_000_000}
                step="any"
                value={typed ?? project.budgetUsd}
                onChange={({ target }) => setTyped(target.value)}
              />
            </label>
            <button className="btn" aria-disabled={!canSave}>
              {text.save}
            </button>
          </>
        )}
      </div>
      <Refusal error={save.error} />
    </form>
  );
}

function SpendTable({ team }: { team: Team }) {
  const text = useTeamStrings();
  const { money, number } = useFormat();
  const { project } = useProjectScope();
  const agentName = useAgentName();
  const rows = project.spendByAgent.toSorted((a, b) => b.costMicros - a.costMicros);
  const shareOf = (micros: number) => `${(100 * micros) / Math.max(project.spentMicros, 1)}%`;
  return (
    <table className="table small spend-table">
      <thead>
        <tr>
          <th>{text.agent}</th>
          <th className="wide-only">{text.share}</th>
          <th className="amount">{text.calls}</th>
          <th className="amount wide-only">{text.tokens}</th>
          <th className="amount">{text.cost}</th>
        </tr>
      </thead>
      <tbody>
        {rows.map(({ agent, calls, costMicros, estimated, ...used }) => (
          <tr key={agent}>
            <th scope="row">
              <span className="row gap-2" title={team.agents.find(({ id }) => id === agent)?.model}>
                <AgentAvatar agent={agent} small />
                {agentName(agent)}
              </span>
            </th>
            <td className="wide-only spend-share">
              <div
                className={`progress tone-${lookOf(agent).tone}`}
                style={{ '--value': shareOf(costMicros) } as CSSProperties}
              />
            </td>
            <td className="amount">{number(calls)}</td>
            <td className="amount wide-only">
              {number(used.inputTokens + used.outputTokens + used.cacheReadTokens + used.cacheWriteTokens)}
            </td>
            <td className="amount">
              {estimated && '≈ '}
              {money(costMicros)}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
