import { expect, test } from 'vitest';
import { claudePluginHooks } from '../../src/agents/settings/hook-entries.js';
import { clients } from './support/clients.js';
import { briefing, refusal, setUpGated, times } from './support/gated.js';

const commit = { shell: 'git commit -am early; touch "$HOME/ran"' };

// Gemini loads no project settings in a subdirectory.
test.each(['claude', 'codex', 'copilot', 'opencode'])(
  '%s is refused when started in a subdirectory',
  async (name) => {
    const { project, drive } = await setUpGated(name);
    const [refused] = await drive([commit], `cd src; ${clients[name].agent}`);
    expect([times(refused, refusal), project.exists('../home/ran')]).toEqual([1, false]);
  },
);

test.each(['claude', 'codex'])('%s is refused in a worktree that was added after init', async (name) => {
  const { project, drive } = await setUpGated(name);
  project.run('git worktree add -q ../linked; echo x >> ../linked/a.js');
  const [refused] = await drive([commit], `cd ../linked; ${clients[name].agent}`);
  expect([times(refused, refusal), project.exists('../home/ran')]).toEqual([1, false]);
});

test.each(['gemini', 'copilot', 'opencode'])(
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
    project.write('../plugin/.claude-plugin/plugin.json', '{"name":"review-gate"}');
    project.write('../plugin/hooks/hooks.json', JSON.stringify({ hooks: claudePluginHooks }));
    const [refused] = await drive([commit], `${clients.claude.agent} --plugin-dir ../plugin`);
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
