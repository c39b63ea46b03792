import { expect, test } from 'vitest';
import { printedCommand } from '../../support/project.js';
import { cleanFile, fault, Observed, pass } from './support.js';

const skill = 'superpowers:executing-plans';
const plan = 'docs/plans/cache.md';

function withPlan(config: object = {}, passes = 1) {
  const project = new Observed({ plan: { before: ['executing-plans'], passes }, ...config });
  project.write(plan, '1. Add a cache.\n');
  return project;
}

test('the skill is denied until the plan as it now reads has been reviewed', async () => {
  const project = withPlan();
  const refusal = await project.skill(skill, `Carry out @${plan}.`);
  expect(refusal).toMatchInlineSnapshot(`
    "deny: review-gate: the skill superpowers:executing-plans refused: 1 change is unreviewed.

      unreviewed  docs/plans/cache.md (added)

    Get a review:
      review-gate review --plan <root>/repo/docs/plans/cache.md"
  `);
  project.run(printedCommand(`${refusal}\n`).replace('<root>', project.root));
  expect(await project.skill(skill, plan)).toBeUndefined();
  project.edit(plan);
  expect(await project.skill(skill, plan)).toMatch(/^deny: /);
  expect(await project.skill('brainstorming', plan)).toBeUndefined();
});

test('with no plan named, the one last reviewed in this worktree is meant', async () => {
  const project = withPlan();
  expect(await project.skill(skill)).toMatchInlineSnapshot(`
    "deny: review-gate: the skill superpowers:executing-plans needs a reviewed plan. Its arguments name none, and none has been reviewed here.

    Write the plan to a file, and get a review with that file's name:
      review-gate review --plan FILE"
  `);
  project.review(`--plan ${plan}`);
  expect(await project.skill(skill, 'go on')).toBeUndefined();
  expect(await project.skill(skill, 'docs/plans/cahce.md')).toContain('cannot be read (ENOENT)');
  project.write('my notes.md', 'Another plan.\n');
  expect(await project.skill(skill, 'do "my notes.md" now')).toContain('unreviewed  my notes.md');
  project.run('git worktree add -q ../other');
  expect(await project.send({ kind: 'skill', name: skill, args: '', cwd: project.path('../other') })).toMatch(
    /^deny: /,
  );
  project.edit(plan);
  expect(await project.skill(skill)).toMatch(/^deny: /);
});

test('the floor and open blockers both hold it back', async () => {
  const project = withPlan({}, 2);
  const finding = (severity: string) =>
    JSON.stringify({ findings: [{ ...fault, file: plan, line: 1, severity }] });
  await project.call({ instruction: plan }, finding('nit'));
  expect(await project.skill(skill)).toContain('needs another pass');
  await project.call({ instruction: plan }, finding('nit'));
  expect(await project.skill(skill)).toBeUndefined();
  await project.call({ instruction: plan }, finding('blocker'));
  expect(await project.skill(skill)).toContain('has blocking findings');
});

test('a tool call that names the plan reviews it, and neither its spec nor any code', async () => {
  const project = withPlan();
  project.write('docs/specs/cache.md', 'It is fast.\n');
  project.edit();
  const instruction = `Review ${plan} against docs/specs/cache.md and README.md.`;
  expect(
    await project.callWriting({ instruction }, { 'gate-a-plan-pass-1.md': cleanFile }),
  ).toMatchInlineSnapshot(
    `
    "review-gate: this run of mcp__codex__review counts as a review of the plan <root>/repo/docs/plans/cache.md, and of no code. All of it is covered.

    A call that is to review code names a commit range, or no plan."
  `,
  );
  expect(await project.skill(skill, plan)).toBeUndefined();
  expect(await project.skill(skill, 'docs/specs/cache.md')).toMatch(/^deny: /);
  project.refuses('git commit -am x');
});

test('a review of a plan covers no code where there is no plan gate either', async () => {
  const project = withPlan({ plan: undefined });
  project.edit();
  await project.call({ instruction: `Review ${plan}` }, pass);
  project.refuses('git commit -am x');
});

test('a review of code that cites the plan is no review of the plan', async () => {
  const project = withPlan({ checkpoints: 'wip' });
  project.edit();
  project.run('git commit -qam WIP');
  await project.call({ baseSha: 'HEAD^', planReference: plan }, pass);
  expect(await project.callWriting({ instruction: plan }, { 'gate-b-spec-pass-1.md': cleanFile })).toContain(
    'is a review of code',
  );
  expect(await project.skill(skill, plan)).toMatch(/^deny: /);
  project.allows('git push');
});

test('a call that names two plans, or whose plan changes meanwhile, reviews none', async () => {
  const project = withPlan();
  project.write('docs/plans/other.md', 'Other.\n');
  expect(await project.call({ instruction: `${plan} docs/plans/other.md` }, pass)).toContain(
    'several documents',
  );
  await project.call({ instruction: plan }, pass, () => project.edit(plan));
  expect(await project.skill(skill, plan)).toMatch(/^deny: /);
});

test('"advise" says the same and denies nothing', async () => {
  expect(await withPlan({ mode: 'advise' }).skill(skill, plan)).toMatch(/^review-gate: .* would be refused/);
});

test('a call that names a missing plan covers no code', async () => {
  const project = withPlan();
  project.edit();
  expect(await project.call({ instruction: 'Review docs/plans/cahce.md' }, pass)).toContain('does not exist');
  project.refuses('git commit -am x');
});

test('a plan that is named loosely is not taken for the one last reviewed', async () => {
  const project = withPlan();
  project.review(`--plan ${plan}`);
  project.write('docs/plans/other.md', 'Other.\n');
  for (const args of ['docs/plans/other', 'do docs/plans/other.md—now', 'docs/plans/other.md!!'])
    expect(await project.skill(skill, args)).toContain('unreviewed  docs/plans/other.md');
});
