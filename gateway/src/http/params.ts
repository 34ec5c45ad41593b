import { InPath } from './fields.js';

export class ProjectParams {
  @InPath() project!: string;
}

export class IdInProject extends ProjectParams {
  @InPath() id!: string;
}

export class SessionParams extends ProjectParams {
  @InPath() session!: string;
}

export class AgentParams extends SessionParams {
  @InPath() agent!: string;
}

export class DecisionParams extends SessionParams {
  @InPath() id!: string;
}
