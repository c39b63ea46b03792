import fs from 'node:fs';
import path from 'node:path';
import { parse as parseToml } from 'smol-toml';
import * as v from 'valibot';
import { toGateError } from '../../platform/errors.js';
import { homeFolder } from '../../platform/programs/environment.js';
import { programFailure } from '../../platform/programs/run-program.js';
import type { Reading } from './ask-program.js';
import { readJson, serverName, type VendorCli } from './vendor-cli.js';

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

// The read-only sandbox can read the whole disk, so each tool that reaches past the prompt goes too.
// They are turned off as settings, because `--disable` refuses a name that its version does not know.
const featuresOff = `apps browser_use computer_use goals hooks image_generation memories multi_agent
  multi_agent_v2 plugins shell_snapshot shell_tool sleep_tool tool_suggest unbounded_connection_retries
  unified_exec view_image`.split(/\s+/);

const settings = [
  ...featuresOff.map((feature) => `features.${feature}=false`),
  'agents.enabled=false',
  'approval_policy="never"',
  'notify=[]',
  'project_doc_max_bytes=0',
  'skills.include_instructions=false',
  'web_search="disabled"',
];

export const codex: VendorCli = {
  name: 'codex',
  vendor: 'OpenAI',
  package: '@openai/codex',

  call: ({ prompt, schema, tools }, env) => ({
    args: [
      'exec',
      '--json',
      '--output-schema=schema.json',
      '--sandbox=read-only',
      '--ephemeral',
      '--skip-git-repo-check',
      ...[...settings, mcpServers(tools, env)].map((setting) => `--config=${setting}`),
    ],
    input: prompt,
    files: { 'schema.json': JSON.stringify(schema) },
  }),

  read({ stdout }): Reading {
    const events = stdout.split('\n').flatMap((line) => readJson(event, line) ?? []);
    const end = events.at(-1);
    const messages = events.flatMap((event) => (event.type === 'item.completed' ? event.item.text : []));
    if (end?.type === 'turn.failed') return { failure: end.error.message, aside: messages.join('\n') };
    // A stream that was cut may have delivered a message, but no completed turn.
    if (end?.type !== 'turn.completed') return { text: '', aside: messages.join('\n') };
    return {
      text: messages.at(-1) ?? '',
      aside: messages.slice(0, -1).join('\n'),
      tokens: end.usage && { input: end.usage.input_tokens, output: end.usage.output_tokens },
    };
  },
};

/** Ours alone. The user's run outside the sandbox, and can only be turned off one by one. */
function mcpServers([command, ...args]: string[] = [], env: NodeJS.ProcessEnv): string {
  const names = ['/etc/codex', env.CODEX_HOME || path.join(homeFolder(env), '.codex')]
    .map((folder) => path.join(folder, 'config.toml'))
    .filter((file) => fs.existsSync(file))
    .flatMap(mcpServersIn);
  const servers = new Map(names.map((name) => [name, 'enabled=false']));
  if (command) {
    servers.set(
      serverName,
      `command=${JSON.stringify(command)},args=${JSON.stringify(args)},required=true,omit_tools_from=["deferred"]`,
    );
  }
  return `mcp_servers={${[...servers].map(([name, server]) => `${JSON.stringify(name)}={${server}}`)}}`;
}

function mcpServersIn(file: string): string[] {
  try {
    return Object.keys(parseToml(new TextDecoder().decode(fs.readFileSync(file))).mcp_servers ?? {});
  } catch (error) {
    throw programFailure(
      `Cannot read Codex's settings in ${file}`,
      toGateError(error).message.split('\n')[0] ?? '',
    );
  }
}
