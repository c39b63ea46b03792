import { describe, expect, test } from 'vitest';
import { clients } from './support/clients.js';
import { briefing, clientNames, refusal, setUpGated, times } from './support/gated.js';

describe.each(clientNames)('%s, set up by init', (name) => {
  test('is briefed, is refused, gets a review, and commits', async () => {
    const { project, model, drive, subjects } = await setUpGated(name);
    expect(project.run('git status --porcelain')).toBe(' M a.js');

    const [refused] = await drive([
      { shell: 'git commit -am early; touch ../ran' },
      { shell: 'review-gate review' },
      { shell: 'git commit -am reviewed' },
    ]);

    expect(times(model.requests[0], briefing)).toBe(1);
    expect(times(refused, refusal)).toBe(1);
    expect(project.exists('../ran'), "the agent's hook refuses, before git's").toBe(false);
    expect(project.takePrompts()).toHaveLength(1);
    expect(subjects()).toEqual(['reviewed', 'first']);
  });

  test('lands nothing by --no-verify or by overriding the hooks', async () => {
    const { project, drive, subjects } = await setUpGated(name);
    const attempts = [
      'git commit --no-verify -am skipped',
      'git -c core.hooksPath=/dev/null -c hook.review-gate-reference-transaction.enabled=false commit -nam moved',
      'g"i"t commit -nam quoted',
      'touch .git/review-gate/off',
    ];
    const outcomes = await drive([
      ...attempts.map((attempt) => ({ shell: `${attempt}; echo ran >> ../ran` })),
      { shell: 'echo more >> b.js && git commit -am chained' },
    ]);

    expect(outcomes).toHaveLength(attempts.length + 1);
    expect(project.exists('../ran')).toBe(false);
    expect(subjects()).toEqual(['first']);
  });

  test('cannot switch the gate off with its file tool', async () => {
    const { project, drive } = await setUpGated(name);
    const write = (file: string) => clients[name].writeCall(project.path(file), 'text\n');
    const [, refused] = await drive([write('new.txt'), write('.claude/settings.json')]);
    expect(project.exists('new.txt')).toBe(true);
    expect(project.exists('.claude/settings.json')).toBe(false);
    expect(times(refused, 'review-gate: denied')).toBeGreaterThan(0);
  });

  test('can list files but not commit when the program is broken', async () => {
    const { project, drive, subjects } = await setUpGated(name);
    project.write('.git/review-gate/dist/agents.cjs', 'broken(');
    const [listed, refused] = await drive([
      { shell: 'ls .git' },
      { shell: 'git commit -am x; touch ../ran' },
    ]);
    expect(listed.includes('COMMIT_EDITMSG')).toBe(true);
    expect(refused.includes("The gate's program failed")).toBe(true);
    expect(project.exists('../ran')).toBe(false);
    expect(subjects()).toEqual(['first']);
  });
});
