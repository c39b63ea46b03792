import path from 'node:path';
import { expect, test } from 'vitest';
import { Project } from '../support/project.js';
import { setUpClient, tryAsync } from './support/clients.js';

const pass = '{"findings":[]}';
const commit = { shell: 'git add -A && git commit -qm reviewed' };
const done = { text: 'Done.' };
const subject = (project: Project) => project.run('git log -1 --format=%s');

async function withClaude(config: object) {
  const project = new Project({ config, gated: false });
  const model = await setUpClient(project, 'claude');
  project.run('review-gate init --yes --agent claude');
  return { project, model };
}

test('an MCP review counts once it has a verdict', async () => {
  const { project, model } = await withClaude({ observe: { tools: ['mcp__codex__review'] } });
  const server = {
    command: process.execPath,
    args: [path.join(import.meta.dirname, 'support/review-tool.mjs')],
  };
  project.write('../mcp.json', JSON.stringify({ mcpServers: { codex: server } }));
  project.edit();
  const review = (reply: string) => ({ tool: 'mcp__codex__review', input: { reply: btoa(reply) } });
  const commits: string[] = [];
  const noting = (turn: object) => () => {
    commits.push(subject(project));
    return turn;
  };
  model.script(review('LGTM'), commit, noting(review(pass)), commit, noting(done));
  await tryAsync(project, 'claude -p go --mcp-config ../mcp.json --allowedTools Bash mcp__codex__review');

  expect(model.requests[0]).toContain('Reviews by these count too: mcp__codex__review');
  expect(model.requests[1]).toContain('does not count as a review');
  expect(model.requests[3]).toContain('counts as a review of the worktree');
  expect(commits).toEqual(['first', 'reviewed']);
});

test('the plan gate holds a skill back until the plan is reviewed', async () => {
  const { project, model } = await withClaude({ plan: { before: ['build'] } });
  project.write(
    '.claude/skills/build/SKILL.md',
    '---\nname: build\ndescription: Builds.\n---\nNow lay the bricks.\n',
  );
  project.write('docs/plan.md', '1. Lay bricks.\n');
  const skill = { tool: 'Skill', input: { skill: 'build', args: 'docs/plan.md' } };
  model.script(skill, { shell: 'review-gate review --plan docs/plan.md' }, skill, done);
  await tryAsync(project, 'claude -p go --allowedTools Bash Skill');

  expect(model.requests[1]).toContain('the skill build refused');
  expect(model.requests.map((request) => request.includes('Now lay the bricks'))).toEqual([
    false,
    false,
    false,
    true,
  ]);
});

test('a subagent in the background is briefed, sent back once, and recorded at its end', async () => {
  const { project, model } = await withClaude({ observe: { subagents: ['critic'] } });
  project.write(
    '../home/.claude/agents/critic.md',
    '---\nname: critic\ndescription: Reviews.\n---\nYou are THE-CRITIC.\n',
  );
  project.edit('a.js', 'the new line');
  const parent = [
    { tool: 'Agent', input: { subagent_type: 'critic', description: 'Review', prompt: 'Review.' } },
  ];
  const child = [{ text: 'Looks good.' }, { text: pass }];
  model.script((body) => (body.includes('THE-CRITIC') ? child : parent).shift() ?? done);
  await tryAsync(project, 'claude -p go --allowedTools Agent');

  const [brief, retry] = model.requests.filter((body) => body.includes('THE-CRITIC'));
  expect(brief).toContain('+the new line');
  expect(retry).toContain('Your last message must be this JSON');
  project.allows('git commit -m reviewed a.js');
});
