import { expect, test } from 'vitest';
import { packageRoot } from '../support/sandbox.js';
import { clients } from './support/clients.js';
import { briefing, refusal, setUpGated, times } from './support/gated.js';

const pluginFlag = `--plugin-dir '${packageRoot}/plugin'`;
const commit = { shell: 'git commit -am early; touch "$HOME/ran"' };

test.each(['claude', 'codex', 'copilot', 'opencode'])(
  '%s is refused when started in a subdirectory',
  async (name) => {
    const { project, drive } = await setUpGated(name);
    const [refused] = await drive([commit], `cd src; ${clients[name].agent}`);
    expect([times(refused, refusal), project.exists('../home/ran')]).toEqual([1, false]);
  },
);

// It loads no project settings there. The user's settings stand in for them, or else git's own hooks do.
test.each(['src', 'trees/new'])('Gemini is refused when started in %s', async (folder) => {
  const { project, drive } = await setUpGated('gemini');
  project.run('git worktree add -q trees/new; echo x >> trees/new/a.js');
  const [refused] = await drive([commit], `cd ${folder}; ${clients.gemini.agent}`);
  expect(times(refused, refusal)).toBe(1);
  expect(project.run('git log --all --format=%s')).toBe('first');
});

test('Claude Code gets one answer in a worktree that was added after init, with the plugin too', async () => {
  const { project, drive } = await setUpGated('claude');
  project.run('git worktree add -q ../linked; echo x >> ../linked/a.js');
  for (const flags of ['', pluginFlag]) {
    const [refused] = await drive([commit], `cd ../linked; ${clients.claude.agent} ${flags}`);
    expect([times(refused, briefing), times(refused, refusal), project.exists('../home/ran')]).toEqual([
      1,
      1,
      false,
    ]);
  }
});

test.each(['codex', 'gemini', 'copilot', 'opencode'])(
  '%s is refused in a linked worktree after init',
  async (name) => {
    const { project, drive } = await setUpGated(name);
    project.run('git worktree add -q trees/linked; echo x >> trees/linked/a.js; review-gate init --yes');
    const [refused] = await drive([commit], `cd trees/linked; ${clients[name].agent}`);
    expect([times(refused, refusal), project.exists('../home/ran')]).toEqual([1, false]);
  },
);

test.each(['--agent claude', '--agent claude --agent copilot'])(
  'Copilot gets one answer after `init %s`',
  async (init) => {
    const { project, drive } = await setUpGated('copilot', { init });
    const [refused] = await drive([commit]);
    expect([times(refused, briefing), times(refused, refusal), project.exists('../home/ran')]).toEqual([
      1,
      1,
      false,
    ]);
  },
);

test.each(['--agent none', '--agent claude'])(
  'Claude Code with the plugin gets one answer after `init %s`',
  async (init) => {
    const { project, drive } = await setUpGated('claude', { init });
    const [refused] = await drive([commit], `${clients.claude.agent} ${pluginFlag}`);
    expect([times(refused, briefing), times(refused, refusal), project.exists('../home/ran')]).toEqual([
      1,
      1,
      false,
    ]);
  },
);

test.each(Object.keys(clients))("%s commits freely with the entries in a teammate's clone", async (name) => {
  const { project, drive, subjects } = await setUpGated(name);
  project.run(`git add -Af; review-gate review; git commit -qm shared; git clone -q . ../mate
    cd ..; rm -rf repo; mv mate repo; echo x >> repo/a.js`);
  const [outcome] = await drive([{ shell: 'git commit -am free' }]);
  expect(times(outcome, briefing)).toBe(0);
  expect(subjects()).toEqual(['free', 'shared', 'first']);
});
