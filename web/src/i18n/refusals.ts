import { ApiError } from '../api/client';
import type { Schemas } from '../api/types';
import type { useProblemStrings } from '../sites/problem-strings';
import { defineStrings, lookUp } from './strings';

const useRefusals = defineStrings({
  en: {
    unreachable: 'Mutirão is not answering. Check that it is running, then try again.',
    unauthenticated: 'You are no longer signed in.',
    forbidden: 'Your access does not cover this. An owner can change it.',
    rate_limited: 'That was too many requests in a row. Wait a moment, then try again.',
    too_many_tokens: 'You have as many tokens as one person may. Revoke one first.',
    project_not_found: 'There is no project at this address.',
    session_not_found: 'This project has no session at this address.',
    feature_not_found: 'This project has no such feature.',
    session_closed: 'This session is closed. Open a new one to go on.',
    agent_not_active: 'That agent has not joined this session. Accept a handoff to it first.',
    agent_not_on_roster: 'That agent is not on the roster. Add it to the configuration file and restart.',
    queue_full: 'This agent’s queue is full. Wait for its turn to end, or stop it.',
    already_answered: 'These questions already have answers. Send a message to add to them.',
    nothing_to_retry: 'There is no failed turn to retry any more.',
    turn_in_progress: 'Criativo is still working. Wait for the reply, or stop it.',
    already_ready: 'The brief is up to date. Tell Criativo what changed to get a new one.',
    no_business_rule: 'Talk the idea through until at least one rule is recorded.',
    not_offered: 'This handoff has already been decided.',
    not_pending: 'This plan has already been decided, or replaced.',
    stale_plan: 'What this plan rests on has changed. Apply the change to get a new one.',
    stale_version: 'This changed while you were looking at it. Read the newer version, then try again.',
    nothing_to_apply: 'Nothing is stale or uncovered, so there is nothing to apply.',
    change_in_progress: 'A change is already being applied. Wait for it, or stop the agent that is at work.',
    change_not_found: 'This change is no longer among the project’s latest.',
    codebase_not_found: 'That codebase is not in the configuration file. Add it there and restart.',
    question_not_found: 'This project has no such question.',
    no_approved_plan: 'This feature has no approved plan yet. Approve one first.',
    claim_lost: 'The claim on this task expired, or passed to someone else. Claim it again.',
    person_not_found: 'That person is no longer part of this install.',
    token_not_found: 'That token was already revoked.',
    invitation_not_found: 'That invitation was already used or revoked.',
    last_owner: 'The first owner is the operator’s way in, so it stays an owner.',
    scripted_example: 'The worked example follows its script. Take its next step, or start your own project.',
    body_too_large: 'That is over the 1 MB that one request may hold. Send it in parts.',
    key_set_elsewhere: 'This install reads its key from ANTHROPIC_API_KEY. Set it there and restart.',
    foreign_origin: 'This address is not the one that Mutirão expects. Set MUTIRAO_PUBLIC_URL to it.',
    agent_not_found: 'There is no such agent on the roster.',
    handoff_not_found: 'This session has no such handoff.',
    action_not_found: 'This session has no such plan.',
    form_not_found: 'These questions were not asked in this session.',
    site_not_found: 'That site is not declared, or is not shared with you.',
    task_not_found: 'That task was not found. Reload the page to see the current ones.',
    collection_not_found: 'This site no longer has that collection. Reload the page.',
    incomplete_offer: 'A handoff to the web designer needs a site and a screen.',
    invalid_link: 'This link was already used, was withdrawn or has expired. Ask an owner for a new one.',
    idempotency_key_reused: 'This request changed after it was first sent. Reload the page, then try again.',
    route_not_found: 'The server does not know this request. Reload the page to get its current version.',
    unknown_host: 'This address is not the one that Mutirão expects. Set MUTIRAO_PUBLIC_URL to it.',
    not_ready: 'Mutirão is catching up with its log, or its database is away. Try again in a moment.',
    log_unavailable: 'The event log cannot be reached. Try again in a moment.',
    service_unavailable:
      'The service that handles this is down, so nothing was recorded. Try again in a moment.',
    outcome_unknown: 'No answer came in time. Trying again is safe: it will not happen twice.',
    internal_error: 'Mutirão itself failed. The server’s log has the cause.',
  },
  'pt-BR': {
    unreachable: 'O Mutirão não responde. Confira se ele está no ar e tente de novo.',
    unauthenticated: 'Seu acesso terminou.',
    forbidden: 'Seu acesso não permite isso. Um responsável pode mudá-lo.',
    rate_limited: 'Foram pedidos demais em sequência. Espere um instante e tente de novo.',
    too_many_tokens: 'Você já tem o máximo de tokens por pessoa. Revogue um antes.',
    project_not_found: 'Não há projeto neste endereço.',
    session_not_found: 'Este projeto não tem sessão neste endereço.',
    feature_not_found: 'Este projeto não tem essa funcionalidade.',
    session_closed: 'Esta sessão foi encerrada. Abra outra para continuar.',
    agent_not_active: 'Esse agente não entrou nesta sessão. Aceite antes uma passagem para ele.',
    agent_not_on_roster: 'Esse agente não está na equipe. Inclua-o no arquivo de configuração e reinicie.',
    queue_full: 'A fila deste agente está cheia. Espere o turno acabar ou interrompa-o.',
    already_answered: 'Estas perguntas já foram respondidas. Envie uma mensagem para complementar.',
    nothing_to_retry: 'Não há mais turno com falha para repetir.',
    turn_in_progress: 'O Criativo ainda está trabalhando. Espere a resposta ou interrompa.',
    already_ready: 'O brief está em dia. Conte ao Criativo o que mudou para ter outro.',
    no_business_rule: 'Converse sobre a ideia até haver ao menos uma regra registrada.',
    not_offered: 'Esta passagem já foi decidida.',
    not_pending: 'Este plano já foi decidido ou substituído.',
    stale_plan: 'A base deste plano mudou. Aplique a mudança para ter outro.',
    stale_version: 'Isto mudou enquanto você olhava. Leia a versão mais nova e tente de novo.',
    nothing_to_apply: 'Nada está desatualizado ou sem cobertura, então não há o que aplicar.',
    change_in_progress:
      'Já há uma mudança sendo aplicada. Espere por ela ou interrompa o agente que está trabalhando.',
    change_not_found: 'Esta mudança não está mais entre as últimas do projeto.',
    codebase_not_found: 'Essa base de código não está no arquivo de configuração. Inclua-a lá e reinicie.',
    question_not_found: 'Este projeto não tem essa pergunta.',
    no_approved_plan: 'Esta funcionalidade ainda não tem plano aprovado. Aprove um antes.',
    claim_lost: 'A reserva desta tarefa expirou ou passou para outra pessoa. Reserve-a de novo.',
    person_not_found: 'Essa pessoa não faz mais parte desta instalação.',
    token_not_found: 'Esse token já foi revogado.',
    invitation_not_found: 'Esse convite já foi usado ou revogado.',
    last_owner:
      'O primeiro responsável é a entrada de quem opera a instalação, e por isso continua responsável.',
    scripted_example: 'O exemplo guiado segue um roteiro. Dê o próximo passo ou crie seu próprio projeto.',
    body_too_large: 'Isso passa de 1 MB, o máximo de um envio. Mande em partes.',
    key_set_elsewhere: 'Esta instalação lê a chave de ANTHROPIC_API_KEY. Defina-a lá e reinicie.',
    foreign_origin: 'Este não é o endereço que o Mutirão espera. Defina-o em MUTIRAO_PUBLIC_URL.',
    agent_not_found: 'Não há esse agente na equipe.',
    handoff_not_found: 'Esta sessão não tem essa passagem.',
    action_not_found: 'Esta sessão não tem esse plano.',
    form_not_found: 'Estas perguntas não foram feitas nesta sessão.',
    site_not_found: 'Esse site não está declarado ou não foi compartilhado com você.',
    task_not_found: 'Essa tarefa não foi encontrada. Recarregue a página para ver as atuais.',
    collection_not_found: 'Este site não tem mais essa coleção. Recarregue a página.',
    incomplete_offer: 'Uma passagem para o web designer precisa de um site e de uma tela.',
    invalid_link: 'Este link já foi usado, foi revogado ou expirou. Peça outro a um responsável.',
    idempotency_key_reused:
      'Este pedido mudou depois do primeiro envio. Recarregue a página e tente de novo.',
    route_not_found: 'O servidor não conhece este pedido. Recarregue a página para ter a versão atual.',
    unknown_host: 'Este não é o endereço que o Mutirão espera. Defina-o em MUTIRAO_PUBLIC_URL.',
    not_ready:
      'O Mutirão está se atualizando com o registro, ou o banco de dados está fora do ar. Tente de novo em instantes.',
    log_unavailable: 'O registro de eventos está inacessível. Tente de novo em instantes.',
    service_unavailable:
      'O serviço responsável está fora do ar e nada foi registrado. Tente de novo em instantes.',
    outcome_unknown: 'A resposta não chegou a tempo. Pode tentar de novo: nada acontecerá duas vezes.',
    internal_error: 'O próprio Mutirão falhou. A causa está no log do servidor.',
  },
});

type WithSentence =
  keyof ReturnType<typeof useRefusals> | keyof ReturnType<typeof useProblemStrings>['refusals'];

/** Every other code. The server's own words name the field or the line at fault, so they follow these. */
const useLeads = defineStrings<Record<Exclude<Schemas['Problem']['code'], WithSentence>, string>>({
  en: {
    invalid_edit: 'This edit cannot be saved.',
    invalid_tokens: 'These design tokens cannot be used.',
    invalid_document: 'This document cannot be read.',
    invalid_entry: 'This entry cannot be saved.',
    invalid_answers: 'These answers cannot be sent.',
    invalid_request: 'This was not accepted.',
    invalid_json: 'This was not accepted.',
    message_too_long: 'This is too long.',
    artifact_not_found: 'This was not found.',
    codebase_unreachable: 'The codebase cannot be read.',
    key_not_working: 'This key did not work.',
  },
  'pt-BR': {
    invalid_edit: 'Não é possível salvar esta edição.',
    invalid_tokens: 'Não é possível usar estes tokens de design.',
    invalid_document: 'Não é possível ler este documento.',
    invalid_entry: 'Não é possível salvar este item.',
    invalid_answers: 'Não é possível enviar estas respostas.',
    invalid_request: 'Isto não foi aceito.',
    invalid_json: 'Isto não foi aceito.',
    message_too_long: 'Isto é longo demais.',
    artifact_not_found: 'Isto não foi encontrado.',
    codebase_unreachable: 'Não é possível ler a base de código.',
    key_not_working: 'Esta chave não funcionou.',
  },
});

/** Puts a refusal, or its bare code, in the person's language; failing that, in the server's words. */
export function useRefusalText(): (refusal: unknown) => string {
  const refusals = useRefusals();
  const leads = useLeads();
  return (refusal) => {
    if (typeof refusal === 'string') return lookUp(refusals, refusal) ?? refusal;
    if (!(refusal instanceof ApiError)) return refusals.unreachable;
    const { code, message } = refusal;
    return lookUp(refusals, code) ?? [lookUp(leads, code), message].filter(Boolean).join(' ');
  };
}
