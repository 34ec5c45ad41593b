import { limits } from '#domain';
import { Flag, ListOf, Names, needed, OneOf, optional, Text, Whole } from '../http/fields.js';

const lastVersion = 2 ** 31 - 1;

class Edit {
  @Whole(1, lastVersion, 'The version that the edit was made on', needed) baseVersion!: number;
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
  @ListOf(Criterion, 50) criteria?: Criterion[];
}
