import { ApiProperty } from '@nestjs/swagger';
import { Allow } from 'class-validator';

// An id that names nothing is a 404, whatever its form, so these are only described here.
export class ProjectParams {
  @ApiProperty() @Allow() project!: string;
}

export class SessionParams extends ProjectParams {
  @ApiProperty() @Allow() session!: string;
}

export class AgentParams extends SessionParams {
  @ApiProperty() @Allow() agent!: string;
}

export class DecisionParams extends SessionParams {
  @ApiProperty() @Allow() id!: string;
}
