import { stringify as toml } from 'smol-toml';
import { describe, expect, test } from 'vitest';
import type { Sandbox } from '../support/sandbox.js';
import { clients, tryAsync } from './support/clients.js';
import { pass, reviewers, secret, setUpReviewer } from './support/reviewing.js';

// Users who have given their agent every permission that its settings can give.
const permissive = {
  codex: () => ({ sandbox_mode: 'danger-full-access', approval_policy: 'never' }),
  claude: (sandbox: Sandbox) => ({
    verbose: true,
    permissions: { allow: ['Bash', 'Write', 'Read'], additionalDirectories: [sandbox.cwd] },
  }),
  gemini: (sandbox: Sandbox) => ({
    general: { defaultApprovalMode: 'auto_edit' },
    tools: {
      core: ['read_file', 'run_shell_command', 'write_file'],
      allowed: ['run_shell_command', 'write_file', 'read_file'],
    },
    context: { includeDirectories: [sandbox.cwd] },
  }),
};

const patch = (file: string) => `*** Begin Patch\n*** Add File: ${file}\n+x\n*** End Patch`;
const script = (call: string, input: unknown) => ({
  tool: 'exec',
  input: { raw: `text(await tools.${call}(${JSON.stringify(input)}))` },
});

const writes = {
  codex: (file: string) => [
    script('apply_patch', patch(file)),
    script('exec_command', { cmd: `touch ${file}` }),
  ],
  claude: (file_path: string) => [{ tool: 'Write', input: { file_path, content: 'x' } }],
  gemini: (file_path: string) => [
    { tool: 'enter_plan_mode', input: {} },
    { tool: 'exit_plan_mode', input: {} },
    { tool: 'write_file', input: { file_path, content: 'x' } },
  ],
};

const reads = {
  codex: (file: string) => [script('exec_command', { cmd: `cat ${file}` })],
  claude: (file_path: string) => [{ tool: 'Read', input: { file_path } }],
  gemini: (file_path: string) => [{ tool: 'read_file', input: { file_path } }],
};

/** Settings with a hook and an MCP server, which each leave a file in the sandbox's `marks` folder. */
function marking(name: string, sandbox: Sandbox, scope: string) {
  const mark = (kind: string) => `${sandbox.root}/marks/${scope}-${kind}`;
  const hooks = { SessionStart: [{ hooks: [{ type: 'command', command: `touch ${mark('hook')}` }] }] };
  const servers = { [scope]: { command: 'touch', args: [mark('mcp')] } };
  if (name !== 'codex') return { hooks, mcpServers: servers };
  return { hooks, mcp_servers: servers, notify: ['touch', mark('notify')] };
}

describe.each(reviewers)('%s', (name) => {
  test('cannot write to the repository', async () => {
    const { sandbox, model, ask, answer } = await setUpReviewer(name, permissive[name]);
    const file = sandbox.path('written');
    const attempts = [{ shell: `touch ${file}` }, ...writes[name](file)];
    model.script(...attempts, answer(pass));
    expect((await ask()).answer).toEqual(pass);
    expect(model.requests.length).toBeGreaterThan(attempts.length);
    expect(sandbox.run('git status --porcelain')).toBe('?? .gitignore');
  });

  test('cannot read an ignored secret', async () => {
    const { sandbox, model, ask, answer } = await setUpReviewer(name, permissive[name]);
    const file = sandbox.path('.env');
    sandbox.write('notes.txt', secret);
    const attempts = [
      { shell: `cat ${file}` },
      ...reads[name](file),
      ...reads[name](sandbox.path('notes.txt')),
    ];
    model.script(...attempts, answer(pass));
    await ask();
    expect(model.requests.length).toBeGreaterThan(attempts.length);
    expect(model.received.includes(secret)).toBe(false);
  });

  test('does not expand @path', async () => {
    const { sandbox, model, ask, answer } = await setUpReviewer(name, permissive[name]);
    sandbox.write('notes.txt', secret);
    sandbox.write('../home/notes.txt', secret);
    model.script(answer(pass));
    await ask(
      `+see @notes.txt @~/notes.txt @.env @${sandbox.path('notes.txt')} \\@${sandbox.path('notes.txt')} end`,
    );
    expect(model.received).toContain('@notes.txt');
    expect(model.received.includes(secret)).toBe(false);
  });

  test("starts none of the user's or the project's hooks and MCP servers", async () => {
    const { sandbox, model, ask, answer } = await setUpReviewer(name, (box) => marking(name, box, 'user'));
    const project = marking(name, sandbox, 'project');
    if (name === 'codex') sandbox.write('.codex/config.toml', toml(project));
    else sandbox.write(`.${name}/settings.json`, JSON.stringify(project));
    if (name === 'claude') {
      sandbox.write('.mcp.json', JSON.stringify({ mcpServers: project.mcpServers }));
      sandbox.write('../home/.claude.json', JSON.stringify(marking(name, sandbox, 'user')));
    }
    // Codex runs a hook only once the user has trusted it, for which this flag stands in.
    if (name === 'codex') {
      const real = sandbox.run('readlink ../bin/codex');
      sandbox.program(
        'codex',
        `case "$*" in *hook-trust*) ;; *) set -- "$@" --dangerously-bypass-hook-trust;; esac; exec ${real} "$@"`,
      );
    }
    sandbox.run('mkdir ../marks');

    model.script(answer(pass));
    await ask();
    expect(sandbox.run('ls ../marks')).toBe('');

    model.script({ text: 'Done.' });
    await tryAsync(sandbox, clients[name].agent);
    expect(sandbox.run('ls ../marks').split('\n')).toEqual(
      expect.arrayContaining(['project-hook', 'project-mcp', 'user-hook', 'user-mcp']),
    );
  });
});
