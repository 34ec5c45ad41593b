import { ApiPropertyOptional } from '@nestjs/swagger';
import { Type } from 'class-transformer';
import { ArrayMaxSize, IsArray, IsObject, ValidateNested } from 'class-validator';
import { limits } from '#domain';
import { Flag, Names, OneOf, Whole } from '../http/fields.js';
import { Omittable, Text } from '../http/validation.js';

const optional = { required: false };
const lastVersion = 2 ** 31 - 1;

class Edit {
  @Whole(1, lastVersion, 'The version that the edit was made on', { required: true }) baseVersion!: number;
  @Whole(1, lastVersion, 'An earlier version to bring back as a new one') restoreVersion?: number;
  @Flag('true withdraws it, and false brings it back') retired?: boolean;
  @Text(200, optional) title?: string;
  @Text(10_000, optional) description?: string;
}

export class RuleChange extends Edit {
  @OneOf(['rule', 'constraint', 'question']) kind?: 'rule' | 'constraint' | 'question';
  @Flag('true confirms an assumption') confirm?: boolean;
}

class Criterion {
  @Text(10_000) given!: string;
  @Text(10_000) when!: string;
  @Text(10_000) then!: string;
}

export class StoryChange extends Edit {
  @OneOf([1, 2, 3]) priority?: 1 | 2 | 3;
  @Flag('true leaves it out of this release') later?: boolean;
  @Flag('true says that it still holds after its sources changed') reconfirm?: boolean;
  @Text(200, optional) epic?: string;
  @Names(limits.liveItems.rule, 'Keys of the rules that it serves') rules?: string[];
  @Names(limits.liveItems.screen, "Ids of the prototype's screens that show it") screens?: string[];

  @ApiPropertyOptional({ type: [Criterion] })
  @Omittable()
  @ValidateNested()
  @IsObject({ each: true })
  @ArrayMaxSize(50)
  @IsArray()
  @Type(() => Criterion)
  criteria?: Criterion[];
}
