import type { Answer, Document } from './events/conversation.js';
import type { SiteCommands } from './sites/commands.js';

/** The commands that each kind of service answers, by name, with their own fields. */
export interface AgentCommands {
  message: { text: string; documents?: Document[] };
  answer: { formId: string; answers: Answer[] };
  cancel: object;
  retry: object;
  readiness: object;
}

export interface AcceptanceCommands {
  offer: {
    toAgent: string;
    fromAgent?: string;
    artifactId?: string;
    summary?: string;
    site?: string;
    screen?: string;
    page?: string;
  };
  accept: { handoffId: string };
  decline: { handoffId: string };
  approve: { actionId: string };
  deny: { actionId: string; reason: string };
}

export type Commands = AgentCommands & AcceptanceCommands;

/** From an `Idempotency-Key`: which request this is, and a digest of its body. */
export interface RequestKey {
  id: string;
  digest: string;
}

export interface CommandEnvelope {
  projectId: string;
  sessionId: string;
  personId: string;
  requestKey?: RequestKey;
  /** Names the request in the logs of every process that works on it. */
  correlationId?: string;
}

export type Command<Name extends keyof Commands> = CommandEnvelope & Commands[Name];

export const commandSubject = (service: string, name: keyof Commands | keyof SiteCommands): string =>
  `cmd.${service}.${name}`;
