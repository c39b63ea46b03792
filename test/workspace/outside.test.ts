import fs from 'node:fs';
import { Client } from '@modelcontextprotocol/client';
import { InMemoryTransport, McpServer } from '@modelcontextprotocol/server';
import { expect, onTestFinished, test, vi } from 'vitest';
import { questionBeforeSaving } from '../../src/workspace/index.js';
import { redirected, WorkspaceSandbox, yes } from './support.js';

const unconfirmed = 'is outside the workspace and was not confirmed';

test('the question names the very file, and puts the safe choice first', async () => {
  const box = new WorkspaceSandbox();
  box.link('../alias', 'out');
  box.write('../out/a.md', 'mine');
  const item = { path: '../alias/a.txt', content: '', mimeType: 'text/markdown' };
  const foreseen = questionBeforeSaving(item, box.options);
  const ask = vi.fn(async () => yes);
  const result = await box.save(item.path, { ask });
  expect(ask.mock.calls).toEqual([[foreseen]]);
  expect(box.mask(JSON.stringify({ question: foreseen, result }, null, 2))).toMatchInlineSnapshot(`
    "{
      "question": {
        "message": "review-gate asks to save item 1 of 1 (text/markdown) outside the workspace, as:\\n<root>/out/a-1.md",
        "requestedSchema": {
          "type": "object",
          "properties": {
            "decision": {
              "type": "string",
              "title": "Where to save",
              "enum": [
                "Keep it in the workspace",
                "Save outside the workspace"
              ]
            }
          },
          "required": [
            "decision"
          ]
        }
      },
      "result": {
        "saved": {
          "repository": "<root>/ws",
          "root": "external",
          "path": "<root>/out/a-1.md"
        },
        "warnings": [],
        "notice": "Saved as <root>/out/a-1.md, because .txt does not fit text/markdown."
      }
    }"
  `);
  expect([box.read('../out/a.md'), box.read('../out/a-1.md'), box.list()]).toEqual(['mine', 'report', []]);
  expect(questionBeforeSaving({ ...item, path: 'a.md' }, box.options)).toBeUndefined();
});

test.each([
  ['<root>/out/new/a.md', 'out/new/a.md'],
  ['..\\out\\a.md', 'out/a.md'],
  ['../out', 'out/generated-1.md'],
  ['../out/new/', 'out/new/generated-1.md'],
  ['../ws-2/a.md', 'ws-2/a.md'],
  ['../ws/a.md', 'ws/a.md'],
  ['~', 'home/generated-1.md'],
  ['~/a', 'home/a.md'],
])('%s is written to %s once confirmed', async (requested, file) => {
  const box = new WorkspaceSandbox();
  const saved = { repository: box.options.root, root: 'external', path: `${box.root}/${file}` };
  expect(await box.save(requested, { ask: async () => yes })).toEqual({ saved, warnings: [] });
  expect(box.read(saved.path)).toBe('report');
});

test.each([
  ['no one to ask', undefined],
  ['the safe choice', async () => ({ action: 'accept', content: { decision: 'Keep it in the workspace' } })],
  ['no content', async () => ({ action: 'accept' })],
  ['true', async () => ({ action: 'accept', content: { decision: true } })],
  ['a typed yes', async () => ({ action: 'accept', content: { decision: 'yes' } })],
  ['decline', async () => ({ ...yes, action: 'decline' })],
  ['cancel', async () => ({ ...yes, action: 'cancel' })],
  ['an error', () => Promise.reject(new Error('closed'))],
])('%s keeps the file in the workspace', async (_, ask) => {
  const box = new WorkspaceSandbox();
  expect((await box.save('../out/new/a.md', { ask })).warnings).toEqual(redirected('a.md', unconfirmed));
  expect([box.read('a.md'), box.list('../out')]).toEqual(['report', []]);
});

test.each([
  ['~user/a.md', unconfirmed],
  ['~/a.md', unconfirmed],
  ['C:\\out\\a.md', unconfirmed],
  ...['\n', '\0', '\x7f', '\x85', '\u2028', '\u202e', '\ud800'].map((odd) => [
    `../out/${odd}/a.md`,
    unconfirmed,
  ]),
  [`../out/${'long/'.repeat(110)}a.md`, unconfirmed],
  ['../to-odd/a.md', unconfirmed],
  ['../ws/.git/a.md', 'is unusable'],
])('a path that cannot be shown or used is not asked about (%#)', async (requested, cause) => {
  const box = new WorkspaceSandbox();
  fs.mkdirSync(box.path('../o\ndd'));
  box.link('../to-odd', 'o\ndd');
  const ask = vi.fn(async () => yes);
  expect((await box.save(requested, { ask, home: undefined })).warnings).toEqual(redirected('a.md', cause));
  expect(ask).not.toHaveBeenCalled();
});

test.each([
  ['the name is taken', 'echo theirs > ../out/a.md', ['a.md'], 'is unusable'],
  ['a folder takes the name', 'mkdir ../out/a.md', ['a.md'], 'is unusable'],
  ['the folder becomes a link', 'rmdir ../out; ln -s tmp ../out', [], unconfirmed],
])('if %s during the question, the file stays in the workspace', async (_, change, outside, cause) => {
  const box = new WorkspaceSandbox();
  const ask = async () => {
    box.run(change);
    return yes;
  };
  expect((await box.save('../out/a.md', { ask })).warnings).toEqual(redirected('a.md', cause));
  expect([box.read('a.md'), box.list('../out')]).toEqual(['report', outside]);
});

test.each([
  ['external', { elicitation: { form: {} } }],
  ['workspace', {}],
])('through MCP elicitation the root is %s for a client with %j', async (root, capabilities) => {
  const server = new McpServer({ name: 'server', version: '1' });
  const client = new Client({ name: 'client', version: '1' }, { capabilities });
  if ('elicitation' in capabilities) client.setRequestHandler('elicitation/create', async () => yes);
  const [near, far] = InMemoryTransport.createLinkedPair();
  await Promise.all([server.connect(near), client.connect(far)]);
  onTestFinished(() => client.close());

  const ask = (question) => server.server.elicitInput(question);
  expect((await new WorkspaceSandbox().save('../out/a.md', { ask })).saved?.root).toBe(root);
});
