import { applyDecorators, type Type as Class } from '@nestjs/common';
import { ApiProperty } from '@nestjs/swagger';
import { Type } from 'class-transformer';
import {
  Allow,
  ArrayMaxSize,
  IsArray,
  IsBoolean,
  IsIn,
  IsObject,
  IsString,
  Matches,
  ValidateNested,
} from 'class-validator';
import { type PersonRole, personRoles } from '#access';
import { Omittable, Text } from '../http/validation.js';

const mostGrants = 1_000;
const omittableUnless = (required: boolean) => (required ? [] : [Omittable()]);

const Name = (required = true) =>
  applyDecorators(
    Text(100, { required }),
    Matches(/^\P{Cc}*$/u, { message: '$property must be one line, with no control characters' }),
  );

const Role = (required = true) =>
  applyDecorators(
    ApiProperty({ enum: personRoles, required }),
    IsIn(personRoles),
    ...omittableUnless(required),
  );

const Nested = (type: Class, description: string) =>
  applyDecorators(
    ApiProperty({ type, required: false, description }),
    Omittable(),
    IsObject(),
    ValidateNested(),
    Type(() => type),
  );

const Ids = () =>
  applyDecorators(
    ApiProperty({ type: [String], required: false, maxItems: mostGrants }),
    Omittable(),
    IsArray(),
    ArrayMaxSize(mostGrants),
    IsString({ each: true }),
  );

export class GrantChoice {
  @ApiProperty({ required: false, description: 'Every project and site, present and future' })
  @Omittable()
  @IsBoolean()
  everything?: boolean;

  @Ids() projects?: string[];
  @Ids() sites?: string[];
}

export class NewInvitation {
  @Name() name!: string;
  @Role() role!: PersonRole;
  @Nested(GrantChoice, 'Needed unless the role is owner') grants?: GrantChoice;
}

export class PersonChange {
  @Name(false) name?: string;
  @Role(false) role?: PersonRole;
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
  @ApiProperty() @Allow() id!: string;
}
