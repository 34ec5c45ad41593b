import { Body, Controller, Put } from '@nestjs/common';
import { ApiProperty, ApiTags } from '@nestjs/swagger';
import { Matches } from 'class-validator';
import { entryAgent } from '#domain';
import { Runtime } from '#service';
import { saveKey } from '#settings';
import { accepted, Replies } from '../http/openapi.js';
import { Problem } from '../http/problem.js';

class ModelKey {
  @ApiProperty()
  @Matches(/^\s*[\x21-\x7e]{1,500}\s*$/, {
    message: 'apiKey must be the key alone, with no spaces or accents in it',
  })
  apiKey!: string;
}

/** A pasted key reaches only this process, so it is taken only where the agents run here too. */
export const keyedServer = ({ settings, readiness }: Runtime) =>
  readiness.has(entryAgent) ? settings.modelServerWith : undefined;

@ApiTags('system')
@Controller('api/model-key')
export class ModelKeyController {
  constructor(private readonly runtime: Runtime) {}

  @Put()
  @Replies(200, accepted, 'The key answered one call, and is now in use')
  async set(@Body() { apiKey }: ModelKey): Promise<object> {
    const { settings } = this.runtime;
    const server = keyedServer(this.runtime)?.(apiKey.trim());
    if (!server)
      throw new Problem(
        'key_set_elsewhere',
        'This install takes its key from ANTHROPIC_API_KEY. Set it there, and restart.',
      );

    const { ModelClient } = await import('#agent');
    const failure = await new ModelClient(server).probe(settings.modelOf(entryAgent).model);
    if (failure) {
      const detail =
        failure.reason === 'invalid_key'
          ? 'The model refused this key. Copy it again, whole.'
          : failure.message;
      throw new Problem('key_not_working', detail);
    }
    await saveKey(settings.dataDir, server.apiKey);
    this.runtime.modelServer = server;
    return {};
  }
}
