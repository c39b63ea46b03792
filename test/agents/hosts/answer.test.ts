import { expect, test, vi } from 'vitest';
import { decide } from '../../../src/agents/decide.js';
import { answer } from '../../../src/agents/hosts/answer.js';
import { denial, sessionStart, shellCall } from '../payloads.js';

vi.mock('../../../src/agents/decide.js');

const call = { agent: 'gemini', isPlugin: false, isGuarded: true, env: {}, deadline: 0.01 };
const commit = JSON.stringify(shellCall('gemini', '/repo', 'git commit'));
const notRun = 'This call concerns the gate and could not be checked, so it was not run.\n';

test('denies at its own deadline', async () => {
  vi.mocked(decide).mockReturnValue(new Promise(() => {}));
  expect(await answer(commit, call)).toEqual(
    denial('gemini', `review-gate: unavailable: The check took over 0.01 seconds.\nTry again.\n${notRun}`),
  );
});

test('denies a command whose check fails, and only reports any other failure', async () => {
  vi.mocked(decide).mockRejectedValue(new Error('No luck.'));
  const failure = 'review-gate: unavailable: No luck.\n';
  expect(await answer(commit, call)).toEqual(denial('gemini', failure + notRun));
  expect(
    await answer(JSON.stringify(sessionStart('gemini', '/repo')), { ...call, isGuarded: false }),
  ).toEqual({
    hookSpecificOutput: { hookEventName: 'SessionStart', additionalContext: failure },
  });
});

test.each([
  [commit.slice(0, -5), 'is not valid JSON'],
  ['[]', 'is not a JSON object'],
  [commit.replace('"git commit"', '["git"]'), 'has no text under "command"'],
])('denies what it cannot read only if that concerns the gate (%#)', async (json, fault) => {
  expect(await answer(json, call)).toEqual(
    denial('gemini', `review-gate: unavailable: The agent's message to the hook ${fault}.\n${notRun}`),
  );
  expect(await answer(json, { ...call, isGuarded: false })).toBeUndefined();
});
