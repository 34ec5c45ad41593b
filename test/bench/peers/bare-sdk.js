// The two model calls of a turn, by the SDK's own stream helper, with nothing stored.
import Anthropic from '@anthropic-ai/sdk';
import { serve, setup } from './front.js';

const { model, system, tools, maxOutputTokens } = setup();
const sdk = new Anthropic();
const conversations = new Map();

serve(async (id, text, onText) => {
  const messages = conversations.get(id) ?? [];
  conversations.set(id, messages);
  for (let content = [{ type: 'text', text }]; content.length > 0;) {
    messages.push({ role: 'user', content });
    const reply = await sdk.messages
      .stream({ model, max_tokens: maxOutputTokens, system, tools, messages })
      .on('text', onText)
      .finalMessage();
    messages.push({ role: 'assistant', content: reply.content });
    content = reply.content.flatMap((block) =>
      block.type === 'tool_use' ? { type: 'tool_result', tool_use_id: block.id, content: 'Saved.' } : [],
    );
  }
});
