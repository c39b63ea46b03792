import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { AgentEvent } from '../../../src/agents/event.js';
import { hosts } from '../../../src/agents/hosts/index.js';
import { agentNames } from '../../../src/platform/agents.js';
import { beforeTool, denial, sessionStart, shellCall, writeCall } from '../payloads.js';

const cwd = '/repo';

describe.each(agentNames)('%s', (agent) => {
  const host = hosts[agent];
  const base = { agent, cwd, sessionId: 's1' };
  const commit = shellCall(agent, cwd, 'git commit');

  test('reads a command, a write and a start', () => {
    expect(host.read(commit)).toEqual({ ...base, kind: 'shell', shell: 'posix', command: 'git commit' });
    expect(host.read(writeCall(agent, cwd, 'src/../a.js'))).toEqual({
      ...base,
      kind: 'write',
      paths: ['/repo/a.js'],
    });
    expect(host.read(sessionStart(agent, cwd))).toEqual({ ...base, kind: 'session-start' });
  });

  test('passes over other tools and events', () => {
    expect(host.read(beforeTool(agent, cwd, 'view', { path: '.git/config' }))).toBeUndefined();
    expect(host.read({ ...commit, hook_event_name: 'Stop' })).toBeUndefined();
  });

  test('denies in its own words, and grants nothing with advice', () => {
    expect(host.reply({ deny: 'No.' }, commit)).toEqual(denial(agent, 'No.'));
    expect(JSON.stringify(host.reply({ context: 'Note.' }, commit) ?? {})).not.toMatch(
      /permission|decision|deny/i,
    );
  });

  test('makes of any damaged payload a whole event, nothing, or a clear error', () => {
    const mcp = { tool_name: 'mcp__a__b', mcp_context: { server_name: 'a', tool_name: 'b' } };
    const seeds = [
      commit,
      writeCall(agent, cwd, 'a'),
      { ...commit, ...mcp, hook_event_name: 'PostToolUse' },
      { ...commit, ...mcp, hook_event_name: 'AfterTool' },
    ];
    const keys = [...new Set(seeds.flatMap(Object.keys)), 'tool_response'];
    const damage = fc.dictionary(fc.constantFrom(...keys), fc.jsonValue({ maxDepth: 2 }), { maxKeys: 2 });
    const property = fc.property(fc.constantFrom(...seeds), damage, (seed, changes) => {
      let event: AgentEvent | undefined;
      try {
        event = host.read({ ...seed, ...changes });
      } catch (error) {
        expect(error.message).toMatch(/^The agent's message to the hook /);
      }
      if (event)
        expect(event).toMatchObject({ cwd: expect.stringMatching(/^\//), sessionId: expect.any(String) });
      if (event?.kind === 'shell') expect(event.command).toBeTypeOf('string');
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});

const patch =
  '*** Begin Patch\n*** Update File: a\r\n*** Move to: b c\n+*** Add File: no\n*** Delete File: /d\n';
const patched = { paths: ['/repo/a', '/repo/b c', '/d'] };

test.each([
  ['claude', 'Monitor', { command: 'x' }, { kind: 'shell', shell: 'posix' }],
  ['claude', 'PowerShell', { command: 'x' }, { kind: 'shell', shell: 'powershell' }],
  ['claude', 'NotebookEdit', { notebook_path: '/n' }, { paths: ['/n'] }],
  ['claude', 'Skill', { skill: 'build' }, { kind: 'skill', name: 'build', args: '' }],
  ['claude', 'mcp__a__b', { n: 1 }, { kind: 'tool-start', tool: 'mcp__a__b', callId: 't1', input: { n: 1 } }],
  ['codex', 'apply_patch', { command: patch }, patched],
  ['gemini', 'run_shell_command', { command: 'x', dir_path: 'sub' }, { cwd: '/repo/sub' }],
  ['copilot', 'powershell', '{"command":"x"}', { shell: 'powershell', command: 'x' }],
  ['copilot', 'apply_patch', patch, patched],
  ['opencode', 'bash', { command: 'x', workdir: '/other' }, { cwd: '/other' }],
  ['opencode', 'apply_patch', { patchText: patch }, patched],
  ['cursor', 'Delete', { path: 'a' }, { paths: ['/repo/a'] }],
])('%s: reads a call of %s', (agent, tool, input, event) => {
  expect(hosts[agent].read(beforeTool(agent, cwd, tool, input))).toMatchObject(event);
});

const blocks = [{ type: 'text', text: 'one' }, { type: 'image' }, { type: 'text', text: 'two' }];

test.each([
  ['claude', { tool_response: blocks }, 'one\ntwo', false],
  ['claude', { tool_response: '{"a":1}' }, '{"a":1}', false],
  ['claude', { hook_event_name: 'PostToolUseFailure', error: 'quota' }, 'quota', true],
  ['codex', { tool_response: { content: blocks, isError: true } }, 'one\ntwo', true],
  ['codex', { tool_response: { content: [], structuredContent: { a: 1 } } }, '{"a":1}', false],
])("%s: reads an MCP tool's result (%#)", (agent, result, text, failed) => {
  const payload = { ...beforeTool(agent, cwd, 'mcp__a__b', {}), hook_event_name: 'PostToolUse', ...result };
  expect(hosts[agent].read(payload)).toMatchObject({ kind: 'tool-end', callId: 't1', text, failed });
});

test('a subagent is sent back once, and never twice', () => {
  const stop = {
    hook_event_name: 'SubagentStop',
    agent_type: 'r',
    agent_id: '1',
    last_assistant_message: 'Hi',
  };
  const again = { ...stop, stop_hook_active: true };
  expect(hosts.claude.read(again)).toMatchObject({
    kind: 'subagent-end',
    type: 'r',
    id: '1',
    text: 'Hi',
    isRetry: true,
  });
  expect(hosts.claude.reply({ deny: 'Again.' }, stop)).toEqual({ decision: 'block', reason: 'Again.' });
  expect(hosts.claude.reply({ deny: 'Again.' }, again)).toEqual({ systemMessage: 'Again.' });
});
