import { expect, test } from 'vitest';
import { Sandbox } from '../support/sandbox.js';
import { clients } from './support/clients.js';
import { setUpGated } from './support/gated.js';
import { mcpServer } from './support/mcp-server.js';

test.each(['claude', 'codex', 'gemini'])(
  'a review that %s gets from another MCP tool is recorded',
  async (name) => {
    const files = new Sandbox();
    files.write('server.cjs', mcpServer('check', `'{"findings":[]}'`));
    const other = { command: 'node', args: [files.path('server.cjs')] };
    const settings = {
      claude: { permissions: { allow: ['mcp__other__check'] } },
      codex: { mcp_servers: { other: { ...other, required: true } } },
      gemini: { mcpServers: { other } },
    }[name];
    const config = { observe: { tools: ['mcp__other__check'] } };
    const { project, drive, subjects } = await setUpGated(name, { settings, config });
    project.write('../home/.claude.json', JSON.stringify({ mcpServers: { other } }));

    await drive([clients[name].mcpCall('other', 'check', { n: 1 }), { shell: 'git commit -am reviewed' }]);

    expect(project.takePrompts()).toEqual([]);
    expect(subjects()).toEqual(['reviewed', 'first']);
  },
);
