import { expect, test } from 'vitest';
import { callingAgent } from '../../src/platform/agents.js';
import { Sandbox } from '../support/sandbox.js';
import { clients, setUpClient, tryAsync } from './support/clients.js';
import { mcpServer } from './support/mcp-server.js';

test.each(Object.keys(clients))('%s runs a scripted command, in a shell that names it', async (name) => {
  const sandbox = new Sandbox();
  sandbox.run('git init -q repo');
  sandbox.cwd = sandbox.path('repo');
  const model = await setUpClient(sandbox, name);
  model.script(
    { shell: 'node -p "JSON.stringify(process.env)" > env.json; expr 4000 + 242' },
    { text: 'All done.' },
  );

  const outcome = await tryAsync(sandbox, clients[name].agent);

  expect(outcome).toMatchObject({ status: 0, stdout: expect.stringContaining('All done.') });
  expect(model.requests.at(-1)).toContain('4242');
  expect(callingAgent(JSON.parse(sandbox.read('env.json')))).toBe(name);
});

test.each(Object.keys(clients))('%s calls a scripted MCP tool', async (name) => {
  const sandbox = new Sandbox();
  sandbox.write('server.cjs', mcpServer('twice', "'twice is ' + params?.arguments?.n * 2"));
  const sums = { command: 'node', args: [sandbox.path('server.cjs')] };
  sandbox.run('git init -q repo');
  sandbox.cwd = sandbox.path('repo');
  const settings = {
    claude: { permissions: { allow: ['mcp__sums__twice'] } },
    codex: { mcp_servers: { sums: { ...sums, required: true } } },
    gemini: { mcpServers: { sums } },
    opencode: { mcp: { sums: { type: 'local', command: [sums.command, ...sums.args] } } },
  };
  const model = await setUpClient(sandbox, name, settings[name]);
  sandbox.write('../home/.claude.json', JSON.stringify({ mcpServers: { sums } }));
  sandbox.write('../home/.copilot/mcp-config.json', JSON.stringify({ mcpServers: { sums } }));
  model.script(clients[name].mcpCall('sums', 'twice', { n: 21 }), { text: 'All done.' });

  await tryAsync(sandbox, clients[name].agent);

  expect(model.requests.at(-1).includes('twice is 42')).toBe(true);
});
