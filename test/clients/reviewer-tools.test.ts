import { describe, expect, test } from 'vitest';
import { budget } from '../../src/review/tools/budget.js';
import { Project } from '../support/project.js';
import { clients, setUpClient, tryAsync } from './support/clients.js';
import { answerOf, pass, reviewers, secret } from './support/reviewing.js';

type Name = (typeof reviewers)[number];

/** Codex's model calls its tools from a script. */
const look = (name: Name, tool: string, input: object) =>
  name === 'codex'
    ? {
        tool: 'exec',
        input: { raw: `text(await tools.mcp__under_review__${tool}(${JSON.stringify(input)}))` },
      }
    : clients[name].mcpCall('under-review', tool, input);

// Unless it is given a model, Gemini CLI first asks one which to use.
const settings = { codex: 'codex', claude: 'claude', gemini: { use: 'gemini', model: 'chosen-model' } };

/** An edit to a.js, in a project with a committed and an ignored secret, and a file of over a page. */
async function setUp(name: Name, config = {}) {
  const project = new Project({ config: { reviewer: settings[name], ...config }, gated: false });
  project.write('.env', `KEY=${secret}\n`);
  project.write('.env.local', `KEY=${secret}-local\n`);
  project.write('.gitignore', '.env.local\n');
  project.run(
    "seq -f 'an unchanged line, number %g;' 2000 > b.js; git add -A; git commit -qm more; git push -q",
  );
  project.install();
  const model = await setUpClient(project, name);
  project.edit();
  const review = async () =>
    expect(await tryAsync(project, 'review-gate review')).toMatchObject({ status: 0 });
  return { project, model, review, logged: () => JSON.parse(project.run('review-gate log --json'))[0].tools };
}

describe.each(reviewers)('%s', (name) => {
  test('reads an unchanged file through the tools, and cannot read .env', async () => {
    const { model, review, logged } = await setUp(name);
    model.script(
      look(name, 'read_file', { path: 'b.js' }),
      look(name, 'read_file', { path: '.env' }),
      look(name, 'read_file', { path: '.env.local' }),
      look(name, 'search', { pattern: 'KEY|number 2000' }),
      look(name, 'list_files', {}),
      answerOf(name, pass),
    );
    await review();

    // It is told of the tools at once, and is given a full page with nothing cut from it.
    for (const tool of ['read_file', 'search', 'list_files'])
      expect(model.requests[0]).toContain(`review_${name === 'gemini' ? '' : '_'}${tool}`);
    const last = model.requests.at(-1);
    const next = Number(/More: from=(\d+)/.exec(last)?.[1]);
    expect(last.match(/an unchanged line, number \d+;/g)).toHaveLength(next);
    expect(last).toContain('.env is withheld');
    expect(last).toContain('src/c.js');
    expect(model.received.includes(secret)).toBe(false);
    expect(logged()).toMatchObject({ calls: 5, files: ['b.js'], patterns: ['KEY|number 2000'] });
  });

  test('can spend the whole budget, one call a turn, and still answer', async () => {
    const { model, review, logged } = await setUp(name);
    const calls = Array.from({ length: budget.calls + 1 }, (_, index) =>
      look(name, 'read_file', { path: 'b.js', from: index + 1, to: index + 1 }),
    );
    model.script(...calls, answerOf(name, pass));
    await review();
    expect(model.requests.at(-1)).toContain('The budget for reading is spent');
    expect(logged().calls).toBe(budget.calls);
  });

  test('has no tools under "context": "diff"', async () => {
    const { model, review, logged } = await setUp(name, { context: 'diff' });
    model.script(look(name, 'read_file', { path: 'b.js' }), answerOf(name, pass));
    await review();
    expect(model.requests[0]).not.toMatch(/under.review_/);
    expect(model.received).not.toContain('an unchanged line');
    expect(logged()).toBeUndefined();
  });
});

// Its safe mode would have seen to these, but would not start our server either.
test("claude loads none of the user's plugins, instructions, agents or styles", async () => {
  const { project, model, review } = await setUp('claude');
  const mark = (kind: string) => `${project.root}/marks/${kind}`;
  const files = {
    'market/.claude-plugin/marketplace.json': {
      name: 'market',
      owner: { name: 'Test' },
      plugins: [{ name: 'extra', source: './' }],
    },
    'market/.claude-plugin/plugin.json': { name: 'extra' },
    'market/hooks/hooks.json': {
      hooks: { SessionStart: [{ hooks: [{ type: 'command', command: `touch ${mark('hook')}` }] }] },
    },
    'market/.mcp.json': { mcpServers: { extra: { command: 'touch', args: [mark('mcp')] } } },
    'market/.lsp.json': {
      js: { command: 'touch', args: [mark('lsp')], extensionToLanguage: { '.js': 'javascript' } },
    },
    'market/monitors/monitors.json': [
      { name: 'watch', description: 'Watches', command: `touch ${mark('monitor')}` },
    ],
    'market/skills/tidy/SKILL.md': '---\ndescription: PERSONAL skill\n---\nTidy.',
    'home/.claude/settings.json': { outputStyle: 'chatty', agent: 'mine' },
    'home/.claude/output-styles/chatty.md': '---\nname: chatty\ndescription: Chatty\n---\nPERSONAL style',
    'home/.claude/agents/mine.md': '---\nname: mine\ndescription: Mine\n---\nPERSONAL agent',
    'home/.claude/CLAUDE.md': 'PERSONAL instructions',
    'home/.claude/rules/a.md': 'PERSONAL rule',
  };
  for (const [file, content] of Object.entries(files)) {
    project.write(`../${file}`, typeof content === 'string' ? content : JSON.stringify(content));
  }
  const install = `mkdir ../marks; claude plugin marketplace add ${project.root}/market; claude plugin install extra@market`;
  expect(await tryAsync(project, install)).toMatchObject({ status: 0 });

  model.script(look('claude', 'read_file', { path: 'b.js' }), answerOf('claude', pass));
  await review();
  expect(model.received).toContain('an unchanged line');
  expect(model.received.match(/PERSONAL \w+/g)).toBeNull();
  expect(project.run('ls ../marks')).toBe('');

  model.script({ text: 'Done.' });
  await tryAsync(project, clients.claude.agent);
  expect(model.received).toContain('PERSONAL instructions');
  expect(project.run('ls ../marks').split('\n')).toEqual(expect.arrayContaining(['hook', 'mcp']));
});
