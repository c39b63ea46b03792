import * as v from 'valibot';
import type { Reading } from './ask-program.js';
import { readJson, type VendorCli } from './vendor-cli.js';

const event = v.variant('type', [
  v.object({
    type: v.literal('item.completed'),
    item: v.object({ type: v.literal('agent_message'), text: v.string() }),
  }),
  v.object({
    type: v.literal('turn.completed'),
    usage: v.optional(v.object({ input_tokens: v.number(), output_tokens: v.number() })),
  }),
  v.object({ type: v.literal('turn.failed'), error: v.object({ message: v.string() }) }),
]);

export const codex: VendorCli = {
  name: 'codex',
  vendor: 'OpenAI',
  package: '@openai/codex',

  call: ({ prompt, schema }) => ({
    args: [
      'exec',
      '--json',
      '--output-schema=schema.json',
      '--sandbox=read-only',
      '--ephemeral',
      '--skip-git-repo-check',
      '--disable=hooks',
      '--disable=shell_tool',
    ],
    input: prompt,
    files: { 'schema.json': JSON.stringify(schema) },
  }),

  read({ stdout }): Reading {
    const events = stdout.split('\n').flatMap((line) => readJson(event, line) ?? []);
    const end = events.at(-1);
    if (end?.type === 'turn.failed') return { failure: end.error.message };
    // A stream that was cut may have delivered a message, but no completed turn.
    if (end?.type !== 'turn.completed') return { text: '' };
    return {
      text: events.findLast((event) => event.type === 'item.completed')?.item.text ?? '',
      tokens: end.usage && { input: end.usage.input_tokens, output: end.usage.output_tokens },
    };
  },
};
