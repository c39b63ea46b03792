import path from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { fs } from 'zx';
import { writeBaselines } from './baselines.js';
import { milliseconds, type Result, type Subject, timeInTurns } from './measure.js';
import type { BenchProject } from './project.js';

const gate = (line: string, exit = 0): Subject => ({ argv: ['review-gate', ...line.split(' ')], exit });
const launcher = (name: string): string => `.git/review-gate/bin/${name}`;

/** Times each command and hook as users call it, with this many files changed. The targets are for ten. */
export async function benchCommands(project: BenchProject, changed: number, runs: number): Promise<Result[]> {
  const { sh, edit, env } = project;
  writeBaselines(env.HOME as string);
  const N: Subject = { argv: ['node', '../empty.cjs'] };
  const S: Subject = { argv: ['git', 'status', '--porcelain', '-uall'] };
  const W: Subject = { argv: ['git', 'write-tree'] };
  const results: Result[] = [];
  const report = (name: string, time: number, formula: string, allowed: number, isTarget = true): void => {
    const detail = `${milliseconds(time)} against ${formula} = ${milliseconds(allowed)}`;
    results.push({ name, ratio: time / allowed, limit: isTarget && changed === 10 ? 1 : undefined, detail });
  };

  edit(changed);
  sh('sleep 1; git status');
  const mcp = await connect(project);
  const unstaged = await timeInTurns(
    project,
    {
      N,
      S,
      unrelated: agentHook(project, 'npm test -- --watch=false'),
      fingerprint: gate('fingerprint'),
      status: gate('status', 1),
      'MCP status': () => mcp.callTool({ name: 'status', arguments: {} }),
      'agent hook, refusing `commit -a`': agentHook(project, 'git commit -am done'),
      findings: gate('findings'),
      log: gate('log'),
      'ledger list': gate('ledger list'),
      'task show': gate('task show'),
      report: gate('report'),
      explain: gate(`explain ${project.files[0]}`, 1),
      'review --dry-run': gate('review --dry-run'),
    },
    runs,
  );
  await mcp.close();
  const { N: n, S: s, unrelated, fingerprint, status, ...others } = unstaged;
  report('agent hook, unrelated command', unrelated, '0.3 N', 0.3 * n);
  report('fingerprint', fingerprint, '2.2 N + 1.2 S', 2.2 * n + 1.2 * s);
  report('status', status, '3 N + 1.2 S', 3 * n + 1.2 * s);
  for (const [name, time] of Object.entries(others)) report(name, time, 'N + S', n + s, false);

  sh('git add -u');
  const staged = await timeInTurns(
    project,
    {
      N,
      W,
      launched: { argv: [launcher('pre-commit')], exit: 1 },
      typed: gate('hook pre-commit', 1),
      agent: agentHook(project, 'git commit -m done'),
      floor: { argv: ['node', '../floor.cjs'] },
    },
    runs,
  );
  report(
    'pre-commit that refuses, by the launcher',
    staged.launched,
    '2 N + W',
    2 * staged.N + staged.W,
    false,
  );
  report('`hook pre-commit` that refuses', staged.typed, '2 N + W', 2 * staged.N + staged.W, false);
  report('its floor: Node, a hash and three gits', staged.floor, '2 N + W', 2 * staged.N + staged.W, false);
  report('agent hook, refusing a plain commit', staged.agent, '2 N + W', 2 * staged.N + staged.W, false);

  sh('review-gate review');
  const commits = await timeInTurns(
    project,
    {
      N,
      S,
      W,
      gated: commit(project, []),
      bare: commit(project, withoutHooks),
      floor: commit(project, [...withoutHooks, '-c', 'core.hooksPath=../floor']),
    },
    3 * runs,
  );
  const allowed = 0.5 * commits.N + 1.5 * commits.W;
  report('added to a commit of a just-reviewed tree', commits.gated - commits.bare, '0.5 N + 1.5 W', allowed);
  report(
    'its floor: hooks that only name the tree',
    commits.floor - commits.bare,
    '0.5 N + 1.5 W',
    allowed,
    false,
  );

  sh('git commit -qm reviewed');
  const later = await timeInTurns(
    project,
    {
      N,
      S,
      push: {
        argv: [launcher('pre-push'), 'origin', 'url'],
        input: sh('echo HEAD $(git rev-parse HEAD) refs/heads/main $(git rev-parse origin/main)').stdout,
      },
      review: { ...gate('review'), before: () => edit(changed) },
    },
    Math.ceil(runs / 3),
  );
  report('pre-push', later.push, 'N + S', later.N + later.S, false);
  report('review, with a reviewer that answers at once', later.review, 'N + S', later.N + later.S, false);
  const looping = await timeInTurns(
    project,
    { N, S, status: { ...gate('status', 1), before: () => edit(changed) } },
    runs,
  );
  report(
    'status, after those rounds of review',
    looping.status,
    '3 N + 1.2 S',
    3 * looping.N + 1.2 * looping.S,
    false,
  );

  for (let commits = 0; commits < 3; commits += 1) {
    sh('review-gate review; git commit -qam reviewed');
    edit(changed);
  }
  const refusal = await timeInTurns(
    project,
    { N, S, refused: { argv: ['git', 'commit', '-qam', 'timed'], exit: 1 } },
    runs,
  );
  report(
    'a refused `git commit -a`, after unpushed commits to those files',
    refusal.refused,
    '3 N + 1.2 S',
    3 * refusal.N + 1.2 * refusal.S,
  );
  sh('review-gate review; git commit -qam reviewed; git push -q');
  return results;
}

const withoutHooks = [
  'core.hooksPath=/dev/null',
  'hook.review-gate-pre-commit.enabled=false',
  'hook.review-gate-reference-transaction.enabled=false',
].flatMap((setting) => ['-c', setting]);

function commit({ sh }: BenchProject, options: string[]): Subject {
  return {
    argv: ['git', ...options, 'commit', '-qm', 'timed'],
    after: () => sh(`git ${withoutHooks.join(' ')} update-ref HEAD HEAD~`),
  };
}

/** The entry in Claude Code's settings, shell and all. */
function agentHook({ top }: BenchProject, command: string): Subject {
  const { hooks } = fs.readJsonSync(path.join(top, '.claude/settings.local.json'));
  const payload = {
    session_id: 'bench',
    cwd: top,
    hook_event_name: 'PreToolUse',
    tool_name: 'Bash',
    tool_input: { command },
  };
  return {
    argv: ['sh', '-c', `CLAUDE_PROJECT_DIR=.; ${hooks.PreToolUse[0].hooks[0].command}`],
    input: JSON.stringify(payload),
  };
}

async function connect({ top, env }: BenchProject): Promise<Client> {
  const client = new Client({ name: 'bench', version: '1' });
  await client.connect(new StdioClientTransport({ command: 'review-gate', args: ['mcp'], cwd: top, env }));
  return client;
}
