import { program } from 'commander';
import { startScriptedModel } from '#scripted-model';
import { relayThrough } from './relay.js';

program
  .name('npm run eval:relay --')
  .description('A Messages API server that writes each request to a file, and waits for a reply file.')
  .argument('<folder>', 'where requests and replies go')
  .action(async (folder: string) => {
    const { url, apiKey } = await startScriptedModel({ script: relayThrough(folder, console.log) });
    console.log(`ANTHROPIC_BASE_URL=${url} ANTHROPIC_API_KEY=${apiKey} MUTIRAO_MODEL_IDLE_SECONDS=300`);
  });
await program.parseAsync();
