import { Controller, type Type } from '@nestjs/common';
import { MessagePattern } from '@nestjs/microservices';
import {
  answerForm,
  cancelTurn,
  type Command,
  commandSubject,
  type Outcome,
  retryTurn,
  sendMessage,
} from '#domain';
import { Projects } from '#service';

/** The commands that every agent answers, under its own subjects. */
export function agentController(agent: string): Type {
  @Controller()
  class AgentController {
    constructor(private readonly projects: Projects) {}

    @MessagePattern(commandSubject(agent, 'message'))
    message(command: Command<'message'>): Promise<Outcome> {
      return this.projects.toAgent(agent, command, (seat, person) =>
        sendMessage(seat, { text: command.text, documents: command.documents }, person),
      );
    }

    @MessagePattern(commandSubject(agent, 'answer'))
    answer(command: Command<'answer'>): Promise<Outcome> {
      return this.projects.toAgent(agent, command, (seat, person) =>
        answerForm(seat, command.formId, command.answers, person),
      );
    }

    @MessagePattern(commandSubject(agent, 'cancel'))
    cancel(command: Command<'cancel'>): Promise<Outcome> {
      return this.projects.toAgent(agent, command, cancelTurn);
    }

    @MessagePattern(commandSubject(agent, 'retry'))
    retry(command: Command<'retry'>): Promise<Outcome> {
      return this.projects.toAgent(agent, command, retryTurn);
    }
  }
  return AgentController;
}
