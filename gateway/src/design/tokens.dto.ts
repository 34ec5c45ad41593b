import { limits } from '#domain';
import { Text } from '../http/fields.js';

export class TokensFile {
  /** Its ending tells CSS from DTCG. */
  @Text(200) file!: string;
  @Text(limits.jsonBodyBytes) content!: string;
}
