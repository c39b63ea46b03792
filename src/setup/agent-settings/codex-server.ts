import { parse, stringify, TomlError, type TomlTable } from 'smol-toml';
import { serverCommand } from './mcp-server.js';
import { brokenSettings, lineEnd, type SettingsFile, withoutMark } from './settings-file.js';

const first = '# review-gate: begin';
const last = '# review-gate: end';
const ourBlock = new RegExp(`(?:\\r?\\n)?${first}\\r?\\n[^]*?\\n${last}(?:\\r?\\n)?`);

// How the first release started it.
const inSh = /^command = "sh"\r?\nargs = [^\r\n]*review-gate\/bin\/review-gate[^\r\n]*/m;

const server = {
  ...serverCommand,
  // A large review goes in batches, each of which may take minutes.
  tool_timeout_sec: 3600,
  // Codex hands a server next to nothing of the environment, and a reviewer needs its login.
  env_vars: [
    ...['ANTHROPIC_API_KEY', 'ANTHROPIC_AUTH_TOKEN', 'ANTHROPIC_BASE_URL'],
    ...['CLAUDE_CODE_OAUTH_TOKEN', 'CLAUDE_CONFIG_DIR', 'CODEX_API_KEY', 'CODEX_HOME', 'OPENAI_API_KEY'],
    ...['GEMINI_API_KEY', 'GOOGLE_API_KEY', 'GOOGLE_CLOUD_PROJECT', 'GOOGLE_GEMINI_BASE_URL'],
    ...['HTTPS_PROXY', 'HTTP_PROXY', 'NO_PROXY', 'NODE_EXTRA_CA_CERTS', 'XDG_CACHE_HOME', 'XDG_CONFIG_HOME'],
  ],
  // Headless, Codex would refuse the one tool by which it can get a review.
  tools: { review: { approval_mode: 'approve' } },
};

/** Registers the MCP server, unless the user has one of that name. */
export const codexServer: SettingsFile = {
  path: '.codex/config.toml',
  add(text, where): string {
    if (tomlValue(parseToml(text, where), 'mcp_servers', 'review-gate')) return upgraded(text);
    const block = `${first}\n${stringify({ mcp_servers: { 'review-gate': server } }).trim()}\n${last}\n`;
    const added = text + `${text && '\n'}${block}`.replaceAll('\n', lineEnd(text));
    parseToml(added, where, 'has "mcp_servers" as an inline table, to which no server can be added');
    return added;
  },
  remove(text): string {
    const [before = '', after = ''] = text.split(ourBlock);
    return before + (after && /[^\n]$/.test(before) ? lineEnd(text) : '') + after;
  },
};

/** The rest of the block stays, since the user may have added variables to it. */
function upgraded(text: string): string {
  const command = stringify(serverCommand).trim().replaceAll('\n', lineEnd(text));
  return text.replace(ourBlock, (block) => block.replace(inSh, () => command));
}

export function parseToml(text: string, file: string, fault?: string): TomlTable {
  try {
    return parse(Buffer.from(withoutMark(text), 'latin1').toString(), { integersAsBigInt: 'asNeeded' });
  } catch (error) {
    throw brokenSettings(
      file,
      fault ?? `is not valid TOML${error instanceof TomlError ? ` on line ${error.line}` : ''}`,
    );
  }
}

export function tomlValue(table: TomlTable, ...keys: string[]): unknown {
  return keys.reduce<unknown>((value, key) => (value as TomlTable | undefined)?.[key], table);
}
