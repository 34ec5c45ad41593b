import { Controller } from '@nestjs/common';
import { MessagePattern } from '@nestjs/microservices';
import { type Command, commandSubject, confirmReadiness, entryAgent, type Outcome } from '#domain';
import { Projects } from '#service';

@Controller()
export class ReadinessController {
  constructor(private readonly projects: Projects) {}

  @MessagePattern(commandSubject(entryAgent, 'readiness'))
  confirm(command: Command<'readiness'>): Promise<Outcome> {
    return this.projects.toAgent(entryAgent, command, confirmReadiness);
  }
}
