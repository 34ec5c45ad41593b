import { Controller } from '@nestjs/common';
import { MessagePattern } from '@nestjs/microservices';
import {
  type AcceptanceCommands,
  acceptHandoff,
  approveAction,
  type Command,
  commandSubject,
  declineHandoff,
  denyAction,
  offerManually,
  offerScreen,
  type Outcome,
  teamOf,
  webDesigner,
} from '#domain';
import { Projects, Runtime } from '#service';

const On = (name: keyof AcceptanceCommands) => MessagePattern(commandSubject('acceptance', name));

/** What only a person may decide. */
@Controller()
export class DecisionsController {
  private readonly roster: string[];
  private readonly sites: string[];

  constructor(
    private readonly projects: Projects,
    { settings }: Runtime,
  ) {
    ({ roster: this.roster, sites: this.sites } = teamOf(settings));
  }

  @On('offer')
  offer(command: Command<'offer'>): Promise<Outcome> {
    return this.projects.toSession(command, (project, session, person) =>
      command.toAgent === webDesigner.id && this.roster.includes(webDesigner.id)
        ? offerScreen(project, session, command, this.sites, person)
        : offerManually(project, session, command, this.roster, person),
    );
  }

  @On('accept')
  accept(command: Command<'accept'>): Promise<Outcome> {
    return this.projects.toSession(command, (project, session, person) =>
      acceptHandoff(project, session, command.handoffId, this.roster, person),
    );
  }

  @On('decline')
  decline(command: Command<'decline'>): Promise<Outcome> {
    return this.projects.toSession(command, (project, session, person) =>
      declineHandoff(project, session, command.handoffId, person),
    );
  }

  @On('approve')
  approve(command: Command<'approve'>): Promise<Outcome> {
    return this.projects.toSession(command, (project, session, person) =>
      approveAction(project, session, command.actionId, person),
    );
  }

  @On('deny')
  deny(command: Command<'deny'>): Promise<Outcome> {
    return this.projects.toSession(command, (project, session, person) =>
      denyAction(project, session, command.actionId, command.reason, person),
    );
  }
}
