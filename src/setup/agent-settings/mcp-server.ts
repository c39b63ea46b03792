import { npxCommand } from '../../messages/own-command.js';
import { asGitArguments } from './entry.js';
import { append, member, parseObject, removeNode } from './jsonc.js';
import { brokenSettings, type SettingsFile } from './settings-file.js';

const program = 'review-gate/bin/review-gate';

/** How a host starts the clone's own MCP server. It goes by way of git, since Windows has no `sh` on PATH. */
export const serverCommand = {
  command: 'git',
  args: asGitArguments({
    program,
    args: 'mcp',
    otherwise: `{ echo review-gate is not set up in this clone. Run: ${npxCommand} init >&2; exit 1; }`,
    test: '-f',
  }),
};

// biome-ignore lint/suspicious/noTemplateCurlyInString: Cursor fills it in.
const inWorkspace = { ...serverCommand, args: ['-C', '${workspaceFolder}', ...serverCommand.args] };

/** Cursor's shell has no network, so it gets its reviews from the server. One of the user's by that name stays. */
export const cursorServer: SettingsFile = {
  path: '.cursor/mcp.json',
  add(original, where): string {
    const text = original.trim() === '' ? '{}\n' : original;
    const root = parseObject(text, where);
    const servers = member(root, 'mcpServers');
    if (!servers) return append(text, root, { 'review-gate': inWorkspace }, 'mcpServers');
    if (servers.type !== 'object') throw brokenSettings(where, 'has an "mcpServers" that is not an object');
    return member(servers, 'review-gate') ? text : append(text, servers, inWorkspace, 'review-gate');
  },
  remove(original, where): string {
    if (!original.includes(program)) return original;
    const servers = member(parseObject(original, where), 'mcpServers');
    const server = member(servers, 'review-gate');
    const isOurs = member(server, 'args')?.children?.some(({ value }) => `${value}`.includes(program));
    if (!servers || !server || !isOurs) return original;
    const text = removeNode(original, servers.children?.length === 1 ? servers : server);
    return text.replace(/\s/g, '') === '{}' ? '' : text;
  },
};
