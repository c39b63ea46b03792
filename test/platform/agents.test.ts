import { expect, test } from 'vitest';
import { callingAgent } from '../../src/platform/agents.js';

test.each([
  [{ CLAUDECODE: '1' }, 'claude'],
  [{ CODEX_THREAD_ID: 'abc' }, 'codex'],
  [{ GEMINI_CLI: '1' }, 'gemini'],
  [{ COPILOT_CLI: '1' }, 'copilot'],
  [{ CURSOR_AGENT: '1' }, 'cursor'],
  [{ OPENCODE: '1' }, 'opencode'],
  [{ CLAUDECODE: '1', CODEX_THREAD_ID: 'abc' }, 'codex'],
  [{ CLAUDECODE: '', CODEX_HOME: '/home/me/.codex', GEMINI_API_KEY: 'key' }, undefined],
])('the environment %j is that of %s', (env, agent) => {
  expect(callingAgent(env)).toBe(agent);
});
