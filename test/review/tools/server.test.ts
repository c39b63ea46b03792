import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, onTestFinished, test } from 'vitest';
import { shellWord } from '../../../src/platform/words.js';
import { Project } from '../../support/project.js';
import { repositoryOf, serve } from './support.js';

test("MCP's own client lists the tools and calls one, whatever the environment says about git", async () => {
  const repo = repositoryOf({ 'a.js': 'one\n' });
  const [command, ...args] = (await serve(repo)).argv;
  const env = { ...repo.env, GIT_DIR: '/nowhere', GIT_COMMON_DIR: '/nowhere' };
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(new StdioClientTransport({ command, args, env }));
  onTestFinished(() => client.close());

  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name)).toEqual(['read_file', 'search', 'list_files']);
  expect(JSON.stringify(tools).length).toBeLessThan(1400);
  expect(await client.callTool({ name: 'search', arguments: { pattern: 'one' } })).toEqual({
    content: [{ type: 'text', text: 'a.js\n1\tone' }],
    isError: false,
  });
});

test('a line that is no request gets an error, and the server goes on', async () => {
  const repo = repositoryOf({});
  const input = 'junk\n\n{"id":1,"method":"other"}\r\n{"method":"other"}\n{"id":2,"method":"ping"}\n';
  const replies = repo.run((await serve(repo)).argv.map(shellWord).join(' '), input).split('\n');
  expect(replies.map((line) => JSON.parse(line))).toMatchObject([
    { id: null, error: { code: -32600 } },
    { id: 1, error: { code: -32601 } },
    { id: 2, result: {} },
  ]);
});

/** Has the reviewer make each call to a server of its own. Returns a way to get the replies. */
function looking(project: Project, calls: [string, object][]) {
  project.write(
    '../look.cjs',
    `const [program, ...args] = JSON.parse(process.env.REVIEW_GATE_TOOLS ?? '[]');
    for (const [name, input] of program ? ${JSON.stringify(calls)} : []) {
      const request = JSON.stringify({ id: 1, method: 'tools/call', params: { name, arguments: input } });
      console.log(JSON.parse(require('child_process').execFileSync(program, args, { input: request })).result.content[0].text);
    }`,
  );
  project.duringReview('node "$1/look.cjs" > "$1/replies"');
  return () => project.read('../replies');
}

test('a command reviewer is given the tools, and `log` says what it read', () => {
  const project = new Project();
  const replies = looking(project, [
    ['read_file', { path: 'b.js', to: 1 }],
    ['search', { pattern: '^c$|\x1b' }],
    ['read_file', { path: 'missing' }],
  ]);
  project.edit();
  project.review();
  expect(replies()).toContain('b.js, lines 1-1 of 20:\n1\t21\nsrc/c.js\n1\tc\n');
  expect(JSON.parse(project.run('review-gate log --json'))[0].tools).toEqual({
    calls: 3,
    bytes: replies().length - 3,
    files: ['b.js', 'src/c.js'],
    patterns: ['^c$|\x1b'],
  });
  expect(project.run('review-gate log')).toMatch(
    /\n {2}3 tool calls, \d+ more bytes sent\n {4}read b.js\n {4}read src\/c.js\n {4}searched for \^c\$\|\\u001b$/,
  );
  expect(project.run('find ../tmp .git -name view.json')).toBe('');
});

test.each([
  ['in force', { context: 'diff' }, {}],
  ['only saved so far', {}, { context: 'diff' }],
])('"context": "diff" turns the tools off when it is %s', (_, committed, saved) => {
  const project = new Project({ config: committed });
  const replies = looking(project, [['read_file', { path: 'b.js' }]]);
  project.configure(saved);
  project.edit();
  project.run(`REVIEW_GATE_TOOLS='["false"]' review-gate review a.js`);
  expect(project.takePrompts()).toHaveLength(1);
  expect(replies()).toBe('');
  expect(project.status('a.js').state).toBe('satisfied');
});
