import { ApiPropertyOptional } from '@nestjs/swagger';
import { IsUrl, Matches } from 'class-validator';
import { limits, roles } from '#domain';
import { Omittable, OneOf, optional, Text, Whole } from '../http/fields.js';
import { FeatureChoice } from '../projects/project.dto.js';

const { least, usual, most } = limits.leaseSeconds;
const Lease = () => Whole(least, most, `How long the claim holds unless it is renewed; by default ${usual}`);

export class NewClaim extends FeatureChoice {
  /** What people see as the holder, such as the coding agent's name. */
  @Text(200) client!: string;
  @Lease() leaseSeconds?: number;
}

export class Renewal {
  @Text(200) claimId!: string;
  @Lease() leaseSeconds?: number;
}

export class Release {
  @Text(200) claimId!: string;
  @Text(limits.commentCharacters, optional) note?: string;
}

export class Completion {
  @Text(200, optional) claimId?: string;
  @Text(limits.commentCharacters, optional) note?: string;

  @ApiPropertyOptional({ description: 'This or pullRequest is needed' })
  @Omittable()
  @Matches(/^[0-9a-f]{7,64}$/i, { message: 'commit must be a commit id of 7 to 64 hexadecimal digits' })
  commit?: string;

  @IsUrl(
    { protocols: ['http', 'https'], require_protocol: true, require_tld: false, disallow_auth: true },
    { message: 'pullRequest must be an http or https link, with no password in it' },
  )
  @Text(2_000, optional)
  pullRequest?: string;
}

export class NewQuestion extends FeatureChoice {
  @Text(limits.commentCharacters) text!: string;
  @Text(200) client!: string;
  @Text(200, optional) task?: string;
  @OneOf(Object.keys(roles), 'Who is asked, beside the people; by default dev-lead') agent?: string;
}

export class NewAnswer {
  @Text(limits.commentCharacters) text!: string;
}
