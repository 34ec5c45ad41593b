import { limits } from '#domain';
import { InPath, Text, WholeInQuery } from '../http/fields.js';
import { ProjectParams } from '../http/params.js';
import { FeatureChoice } from '../projects/project.dto.js';

export class ItemParams extends ProjectParams {
  @InPath('ST-1') key!: string;
}

export class VersionPair {
  @WholeInQuery(0, undefined, 'By default the one before `to`. Against 0, everything is new') from?: number;
  @WholeInQuery(1, undefined, 'By default the current one') to?: number;
}

export class PrototypeChoice extends FeatureChoice {
  @WholeInQuery(1, undefined, 'By default the current one') version?: number;
}

export class NewComment {
  /** The key of a story or of a screen. */
  @Text(200) about!: string;
  @Text(limits.commentCharacters) text!: string;
}
