import { defineStrings } from '../../i18n/strings';

export const useFailureStrings = defineStrings({
  en: {
    agentFailed: (agent: string) => `${agent} could not finish`,
    failed: 'A step could not be completed',
    details: 'Details',
    changeBudget: 'Change the budget',
    openSettings: 'Open the settings',
    origins: { infra: 'Infrastructure', model: 'Model', policy: 'Policy', code: 'Mutirão’s code' },
    reasons: {
      no_model: 'No model is connected. Add a key in the settings, or set ANTHROPIC_API_KEY, then retry.',
      invalid_key: 'The model’s server refused the key. Replace it, then retry.',
      model_unreachable: 'The model’s server could not be reached. Check the network and ANTHROPIC_BASE_URL.',
      unknown_model: 'The server does not have this model. Check MUTIRAO_MODEL.',
      spend_cap: 'The account at the model’s provider is out of credit, or at its limit.',
      rate_limited: 'The model’s provider asks for fewer calls. Retry in a minute.',
      overloaded: 'The model is overloaded or down. Retry in a moment.',
      stream_interrupted: 'The reply broke off several times.',
      invalid_request: 'The model’s server refused the request. A retry starts afresh.',
      refusal: 'The model declined to answer. Try putting it another way.',
      no_artifact: 'The agent did not write what this turn was for. Retry, or tell it what is missing.',
      empty_reply: 'The model answered with nothing, twice.',
      context_limit: 'This is more than the model can read at once. Send a shorter message.',
      iteration_cap:
        'The agent used all the calls of one turn. Its work is saved, and a retry goes on from there.',
      budget_exceeded: 'The project’s budget is spent. Raise it, then retry.',
      agent_not_on_roster:
        'The agent is not on the roster. Add it to the configuration file, restart, and accept the offer.',
      provision_failed: 'The project’s repository could not be created. Approving a plan tries again.',
      internal_error: 'Mutirão itself failed. If a retry fails too, please report it with the details.',
    },
  },
  'pt-BR': {
    agentFailed: (agent) => `${agent} não conseguiu terminar`,
    failed: 'Uma etapa não pôde ser concluída',
    details: 'Detalhes',
    changeBudget: 'Mudar o orçamento',
    openSettings: 'Abrir as configurações',
    origins: { infra: 'Infraestrutura', model: 'Modelo', policy: 'Política', code: 'Código do Mutirão' },
    reasons: {
      no_model:
        'Não há modelo conectado. Informe uma chave nas configurações, ou defina ANTHROPIC_API_KEY, e tente de novo.',
      invalid_key: 'O servidor do modelo recusou a chave. Troque-a e tente de novo.',
      model_unreachable:
        'Não foi possível falar com o servidor do modelo. Confira a rede e ANTHROPIC_BASE_URL.',
      unknown_model: 'O servidor não tem esse modelo. Confira MUTIRAO_MODEL.',
      spend_cap: 'A conta no provedor do modelo está sem crédito ou no limite.',
      rate_limited: 'O provedor do modelo pede menos chamadas. Tente de novo em um minuto.',
      overloaded: 'O modelo está sobrecarregado ou fora do ar. Tente de novo em instantes.',
      stream_interrupted: 'A resposta foi cortada várias vezes.',
      invalid_request: 'O servidor do modelo recusou o pedido. Uma nova tentativa recomeça do zero.',
      refusal: 'O modelo se recusou a responder. Tente dizer de outro jeito.',
      no_artifact: 'O agente não escreveu o que este turno pedia. Tente de novo ou diga o que falta.',
      empty_reply: 'O modelo respondeu em branco duas vezes.',
      context_limit: 'É mais do que o modelo consegue ler de uma vez. Envie uma mensagem mais curta.',
      iteration_cap:
        'O agente usou todas as chamadas de um turno. O trabalho está salvo, e uma nova tentativa segue dali.',
      budget_exceeded: 'O orçamento do projeto acabou. Aumente-o e tente de novo.',
      agent_not_on_roster:
        'O agente não está na equipe. Inclua-o no arquivo de configuração, reinicie e aceite a passagem.',
      provision_failed: 'Não foi possível criar o repositório do projeto. Aprovar um plano tenta de novo.',
      internal_error: 'O próprio Mutirão falhou. Se acontecer de novo, relate o caso com os detalhes.',
    },
  },
});
