import { pathToFileURL } from 'node:url';
import { execaSync } from 'execa';
import { expect, test } from 'vitest';
import { codexServer, parseToml } from '../../../src/setup/agent-settings/codex-server.js';
import { codexHooks, hookCommands } from '../../../src/setup/agent-settings/hook-entries.js';
import { hooksFile } from '../../../src/setup/agent-settings/hooks-file.js';
import { cursorServer, serverCommand } from '../../../src/setup/agent-settings/mcp-server.js';
import { opencodePlugin } from '../../../src/setup/agent-settings/opencode-plugin.js';
import { Project } from '../../support/project.js';
import { Sandbox } from '../../support/sandbox.js';

test("Codex's entry of the first release is upgraded in its place, by which Codex keeps its trust", () => {
  const [current] = codexHooks.PreToolUse;
  const released = { ...current, hooks: [{ type: 'command', command: hookCommands.codex, timeout: 60 }] };
  const mine = { hooks: [{ type: 'command', command: 'lint' }] };
  const text = JSON.stringify({ hooks: { PreToolUse: [released, mine] } }, null, 2);
  const upgraded = hooksFile('hooks.json', { PreToolUse: [current] }).add(text);
  expect(upgraded).toBe(JSON.stringify({ hooks: { PreToolUse: [current, mine] } }, null, 2));
});

test.each(['\n', '\r\n'])(
  "Codex's server of the first release is upgraded, and keeps the user's variables: %j",
  (end) => {
    const released = [
      '# review-gate: begin',
      '[mcp_servers.review-gate]',
      'command = "sh"',
      'args = [ "-c", "exec \\"$gate_dir/review-gate/bin/review-gate\\" mcp" ]',
      'env_vars = [ "MINE" ]',
      '# review-gate: end',
      '',
    ].join(end);
    const upgraded = codexServer.add(released);
    expect(parseToml(upgraded, '').mcp_servers['review-gate']).toEqual({
      ...serverCommand,
      env_vars: ['MINE'],
    });
    expect(upgraded.split(end)).toHaveLength(7);
  },
);

test.each(['', '{\n  "mcpServers": {\n    "mine": { "command": "x" }\n  }\n}\n'])(
  'Cursor gets the server once, and its settings come back byte for byte: %j',
  (text) => {
    const added = cursorServer.add(text);
    expect(JSON.parse(added).mcpServers['review-gate'].command).toBe('git');
    expect([cursorServer.add(added), cursorServer.remove(added)]).toEqual([added, text]);
  },
);

test("the server's command starts it from any folder of a gated clone, and says so in another", () => {
  const project = new Project({ gated: false });
  const input = `${JSON.stringify({ jsonrpc: '2.0', id: 7, method: 'ping' })}\n`;
  const options = { cwd: project.path('src'), env: project.env, extendEnv: false, reject: false, input };
  const start = () => execaSync(serverCommand.command, serverCommand.args, options);
  expect(start()).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('is not set up in this clone'),
  });
  project.install();
  expect(JSON.parse(start().stdout)).toMatchObject({ id: 7 });
});

test.each(['exit 1', 'echo stray'])(
  "OpenCode's plugin holds what names git when its hook does `%s`",
  (script) => {
    const sandbox = new Sandbox();
    sandbox.write('plugin.mjs', opencodePlugin.add(''));
    sandbox.write('git/.git/review-gate/bin/agent', `#!/bin/sh\n${script}\n`, 0o755);
    sandbox.write(
      'host.mjs',
      `import { ReviewGate } from '${pathToFileURL(sandbox.path('plugin.mjs'))}';
    const directory = process.cwd() + '/git';
    const { 'tool.execute.before': before } = await ReviewGate({ directory });
    for (const args of [{ command: 'git push' }, { filePath: directory + '/.git/config' }, { command: 'ls' }, { filePath: directory + '/a.js' }]) {
      console.log(await before({ tool: args.command ? 'bash' : 'write' }, { args }).then(() => 'runs', (error) => error.message));
    }`,
    );
    const held = expect.stringMatching(/^review-gate: unavailable: its hook failed .*review-gate init$/);
    expect(sandbox.run('node host.mjs').split('\n')).toEqual([held, held, 'runs', 'runs']);
  },
);
