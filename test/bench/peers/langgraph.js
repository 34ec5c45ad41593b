import { ChatAnthropic } from '@langchain/anthropic';
import { PostgresSaver } from '@langchain/langgraph-checkpoint-postgres';
import { createAgent, tool } from 'langchain';
import { serve, setup } from './front.js';

const { model, system, tools, maxOutputTokens } = setup();
const checkpointer = PostgresSaver.fromConnString(process.env.DATABASE_URL);
await checkpointer.setup();

const agent = createAgent({
  model: new ChatAnthropic({
    model,
    maxTokens: maxOutputTokens,
    anthropicApiUrl: process.env.ANTHROPIC_BASE_URL,
  }),
  systemPrompt: system[0].text,
  // The rule needs no store of its own: it is in the checkpoint, as the call's input.
  tools: tools.map(({ name, description, input_schema: schema }) =>
    tool(() => 'Saved.', { name, description, schema }),
  ),
  checkpointer,
});

serve(async (id, content, onText) => {
  const options = { configurable: { thread_id: id }, durability: 'sync', streamMode: 'messages' };
  for await (const [message] of await agent.stream({ messages: [{ role: 'user', content }] }, options)) {
    if (message.type === 'ai') onText(message.text);
  }
});
