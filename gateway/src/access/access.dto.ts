import { applyDecorators } from '@nestjs/common';
import { Matches } from 'class-validator';
import { type PersonRole, personRoles } from '#access';
import { Flag, InPath, needed, Nested, OneOf, optional, Strings, Text } from '../http/fields.js';

const mostGrants = 1_000;

const Name = (presence = needed) =>
  applyDecorators(
    Text(100, presence),
    Matches(/^\P{Cc}*$/u, { message: '$property must be one line, with no control characters' }),
  );

export class GrantChoice {
  @Flag('Every project and site, present and future') everything?: boolean;
  @Strings(mostGrants) projects?: string[];
  @Strings(mostGrants) sites?: string[];
}

export class NewInvitation {
  @Name() name!: string;
  @OneOf(personRoles, undefined, needed) role!: PersonRole;
  @Nested(GrantChoice, 'Needed unless the role is owner') grants?: GrantChoice;
}

export class PersonChange {
  @Name(optional) name?: string;
  @OneOf(personRoles) role?: PersonRole;
  @Nested(GrantChoice, 'Takes the place of the present ones') grants?: GrantChoice;
}

class TokenScope {
  @Text(200) project!: string;
}

export class NewBearerToken {
  @Name() name!: string;

  @Nested(TokenScope, 'For a coding agent: it reads this project, works on its tasks and asks questions')
  scope?: TokenScope;
}

export class IdParams {
  @InPath() id!: string;
}
