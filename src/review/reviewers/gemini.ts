import { stringify as toToml } from 'smol-toml';
import * as v from 'valibot';
import { unavailableError } from '../../platform/errors.js';
import type { Reading } from './ask-program.js';
import type { Request } from './reviewer.js';
import { mostTurns, readJson, serverName, serverSetting, type VendorCli } from './vendor-cli.js';

// Gemini CLI drops the rest of a longer input, and carries on.
const maxInputMebibytes = 8;

// Neither the default mode nor plan mode is read-only.
const policy = toToml({
  rule: [
    { toolName: '*', decision: 'deny', priority: 998 },
    { toolName: '*', mcpName: serverName, decision: 'allow', priority: 999 },
  ],
});

// These have no flags. As the settings of a trusted working folder, they override the user's.
const settingsFor = (request: Request): object => ({
  context: { includeDirectoryTree: false },
  general: { maxAttempts: 3 },
  hooksConfig: { enabled: false },
  ide: { enabled: false },
  mcpServers: serverSetting(request).servers,
  model: { maxSessionTurns: mostTurns(request) },
  skills: { enabled: false },
  // If it had a `read_file` of its own to deny, it would hide ours as well.
  tools: { core: [] },
});

const tokenCount = v.optional(v.number(), 0);
const modelStats = v.object({
  tokens: v.object({ prompt: tokenCount, candidates: tokenCount, thoughts: tokenCount }),
});
const output = v.object({
  response: v.optional(v.string(), ''),
  error: v.optional(v.object({ message: v.string(), code: v.fallback(v.number(), 0) })),
  stats: v.fallback(v.optional(v.object({ models: v.record(v.string(), modelStats) })), undefined),
});

export const gemini: VendorCli = {
  name: 'gemini',
  vendor: 'Google',
  package: '@google/gemini-cli',

  call: (request) => ({
    args: [
      '--output-format=json',
      '--approval-mode=default',
      '--policy=policy.toml',
      '--extensions=none',
      // An empty list would allow all.
      `--allowed-mcp-server-names=${request.tools ? serverName : 'review-gate-allows-none'}`,
    ],
    input: inputFor(request),
    env: { ...serverSetting(request).env, GEMINI_CLI_TRUST_WORKSPACE: 'true' },
    files: { 'policy.toml': policy, '.gemini/settings.json': JSON.stringify(settingsFor(request)) },
  }),

  read({ stdout, stderr }): Reading {
    // The report of an API error is the end of stderr, after a stack trace.
    const result = readJson(output, stdout) ?? readJson(output, stderr.slice(stderr.lastIndexOf('\n{') + 1));
    if (result?.error) {
      const { message, code } = result.error;
      return { failure: code >= 400 ? `${message} (HTTP ${code})` : message, aside: result.response };
    }
    const used = Object.values(result?.stats?.models ?? {}).map(({ tokens }) => tokens);
    return {
      // A model that copies an escaped `@` may or may not double the backslash for JSON.
      text: result?.response.replace(/\\{1,2}@/g, '@') ?? '',
      tokens: result?.stats && {
        input: used.reduce((sum, { prompt }) => sum + prompt, 0),
        output: used.reduce((sum, { candidates, thoughts }) => sum + candidates + thoughts, 0),
      },
    };
  },
};

/** There is no flag for a schema, and only a backslash keeps `@path` from attaching that file. */
function inputFor({ prompt, schema }: Request): string {
  const input = [
    'A backslash has been put before each at sign in this message. Read the text without those backslashes.',
    prompt,
    `Answer with nothing but JSON that follows this schema:\n${JSON.stringify(schema)}\n`,
  ]
    .join('\n\n')
    .replaceAll('@', '\\@');
  if (Buffer.byteLength(input) > maxInputMebibytes * 2 ** 20) {
    throw unavailableError(
      `The prompt is over ${maxInputMebibytes} MiB, which is all that Gemini CLI reads.`,
    );
  }
  return input;
}
