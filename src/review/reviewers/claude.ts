import * as v from 'valibot';
import type { Reading } from './ask-program.js';
import { mostTurns, readJson, serverName, serverSetting, type VendorCli } from './vendor-cli.js';

const tokenCount = v.optional(v.number(), 0);
const resultEvent = v.object({
  type: v.literal('result'),
  is_error: v.boolean(),
  result: v.optional(v.string(), ''),
  errors: v.optional(v.array(v.string()), []),
  structured_output: v.optional(v.unknown()),
  usage: v.optional(
    v.object({
      input_tokens: tokenCount,
      cache_creation_input_tokens: tokenCount,
      cache_read_input_tokens: tokenCount,
      output_tokens: tokenCount,
    }),
  ),
});

// With `verbose` in the user's settings, the result is the last of a list of events.
const output = v.pipe(
  v.unknown(),
  v.transform((value) => (Array.isArray(value) ? value.at(-1) : value)),
  resultEvent,
);

// With the variables below, these stand in for safe mode.
const settings = { disableAllHooks: true, agent: '', outputStyle: 'default' };

export const claude: VendorCli = {
  name: 'claude',
  vendor: 'Anthropic',
  package: '@anthropic-ai/claude-code',

  call: (request, env) => ({
    args: [
      '--print',
      '--output-format=json',
      `--json-schema=${JSON.stringify(request.schema)}`,
      '--tools=',
      // Not `--bare`, which loses a subscription's login. Safe mode would keep our server from starting too.
      ...(request.tools ? [`--settings=${JSON.stringify(settings)}`] : ['--safe-mode']),
      '--setting-sources=user',
      '--strict-mcp-config',
      `--mcp-config=${JSON.stringify({ mcpServers: serverSetting(request).servers })}`,
      `--allowedTools=mcp__${serverName}`,
      '--disable-slash-commands',
      '--permission-mode=dontAsk',
      '--no-session-persistence',
      `--max-turns=${mostTurns(request)}`,
    ],
    // An input that starts with a slash is taken for a command.
    input: `Answer the request below.\n\n${request.prompt}`,
    env: {
      ...serverSetting(request).env,
      // An attachment is the file that an `@path` in the prompt names.
      CLAUDE_CODE_DISABLE_ATTACHMENTS: '1',
      CLAUDE_CODE_DISABLE_AUTO_MEMORY: '1',
      CLAUDE_CODE_DISABLE_CLAUDE_MDS: '1',
      // Few, because `review` backs off and asks again by itself.
      CLAUDE_CODE_MAX_RETRIES: env.CLAUDE_CODE_MAX_RETRIES ?? '2',
      // A prompt that is too long has to fail: a review of its summary is no review.
      DISABLE_COMPACT: '1',
    },
  }),

  read({ stdout }): Reading {
    const event = readJson(output, stdout);
    if (!event) return { text: '' };
    const { structured_output: answer, usage } = event;
    const aside = `${event.result}\n${JSON.stringify(answer ?? {})}`;
    if (event.is_error) return { failure: event.result || event.errors.join('\n'), aside };
    return {
      text: answer === undefined ? event.result : JSON.stringify(answer),
      aside,
      tokens: usage && {
        input: usage.input_tokens + usage.cache_creation_input_tokens + usage.cache_read_input_tokens,
        output: usage.output_tokens,
      },
    };
  },
};
