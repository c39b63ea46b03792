import path from 'node:path';
import { execa } from 'execa';
import { stringify } from 'smol-toml';
import { expect, test } from 'vitest';
import { withSession } from '../../src/check/session.js';
import { checkAgents } from '../../src/setup/agent-settings/index.js';
import type { Project } from '../support/project.js';
import { clients, setUpClient } from './support/clients.js';
import { refusal, setUpGated, times } from './support/gated.js';
import { answerOf, pass } from './support/reviewing.js';

const sandboxed = 'codex exec --dangerously-bypass-hook-trust -s workspace-write go';
const review = clients.codex.mcpCall('review_gate', 'review', {});

test('in its sandbox, Codex reads the status and gets a review through MCP', async () => {
  const { project, drive, subjects } = await setUpGated('codex');
  const status = (file: string) => ({ shell: `review-gate status --json > "$TMPDIR/${file}"` });
  await drive([{ shell: 'touch .git/written' }, status('before'), review, status('after')], sandboxed);

  expect(project.exists('.git/written')).toBe(false);
  expect(JSON.parse(project.read('../tmp/before')).state).toBe('unreviewed');
  expect(JSON.parse(project.read('../tmp/after')).state).toBe('satisfied');
  await drive([{ shell: 'git commit -am reviewed' }]);
  expect(subjects()).toEqual(['reviewed', 'first']);
});

test("the MCP server has the environment that another vendor's reviewer logs in with", async () => {
  const { project, drive } = await setUpGated('codex', { config: { reviewer: 'claude' } });
  const reviewer = await setUpClient(project, 'claude');
  reviewer.script(answerOf('claude', pass));
  await drive([review], `cd src; ${sandboxed}`);
  expect(project.status().state).toBe('satisfied');
});

test('the check passes once the hooks are trusted, and an upgrade keeps that trust', async () => {
  const { project, drive } = await setUpGated('codex');
  const check = () => withSession(project, checkAgents);
  expect(await check()).toMatchObject([{ ok: false }]);

  // The first release had no command for Windows.
  const hooks = '.codex/hooks.json';
  project.write(hooks, project.read(hooks).replace(/^ *"commandWindows".*\n/gm, ''));
  const state = (await listHooks(project)).map(({ key, currentHash }) => [
    key,
    { trusted_hash: currentHash },
  ]);
  const config = '../home/.codex/config.toml';
  project.write(
    config,
    `${project.read(config)}\n${stringify({ hooks: { state: Object.fromEntries(state) } })}`,
  );
  project.run('review-gate init --yes');
  expect(project.read(hooks)).toContain('commandWindows');

  expect(await check()).toMatchObject([{ ok: true }]);
  const [refused] = await drive(
    [{ shell: 'git commit -am x; touch ../ran' }],
    'codex exec -s danger-full-access go',
  );
  expect([times(refused, refusal), project.exists('../ran')]).toEqual([1, false]);
});

/** What Codex's /hooks would offer to trust. */
async function listHooks({ bin, cwd, env }: Project) {
  const server = execa(path.join(bin, 'codex'), ['app-server'], {
    cwd,
    env,
    extendEnv: false,
    reject: false,
  });
  const send = (message: object) => server.stdin.write(`${JSON.stringify(message)}\n`);
  send({ id: 1, method: 'initialize', params: { clientInfo: { name: 'test', version: '1' } } });
  send({ method: 'initialized' });
  send({ id: 2, method: 'hooks/list', params: { cwds: [cwd] } });
  let hooks = [];
  for await (const line of server) {
    const { id, result } = JSON.parse(line);
    if (id !== 2) continue;
    hooks = result.data[0].hooks;
    server.stdin.end();
  }
  return hooks;
}
