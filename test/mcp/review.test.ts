import { expect, test, vi } from 'vitest';
import { Project } from '../support/project.js';
import { connect } from './support.js';

test('the tools, and what each says of its effects', async () => {
  const { client } = await connect(new Project());
  const { tools } = await client.listTools();
  const lines = tools.map(
    ({ name, inputSchema, annotations }) =>
      `${name}(${Object.keys(inputSchema.properties ?? {}).join(', ')})${annotations?.readOnlyHint ? ' reads' : ''}`,
  );
  expect(lines).toMatchInlineSnapshot(`
    [
      "status(staged, commit, range, plan, paths, directory) reads",
      "review(staged, commit, range, plan, paths, message, directory)",
      "findings(staged, commit, range, plan, directory) reads",
      "dispute(id, reason, staged, commit, range, plan, directory)",
      "defer(id, reason, directory)",
      "ledger_list(all, directory) reads",
      "ledger_add(title, reason, location, severity, directory)",
      "ledger_done(ids, note, directory)",
      "ledger_decide(id, label, detail, directory)",
      "ledger_triage(dryRun, directory)",
      "report(format, base, directory) reads",
      "save_report(format, base, path, directory)",
      "read_report(path, offset, directory) reads",
    ]
  `);
});

test.each([2025, 2026] as const)('a review reports progress and covers the change (%s)', async (era) => {
  const project = new Project();
  const { call } = await connect(project, { era });
  project.edit();
  expect(await call('status')).toBe(
    '1 change is unreviewed.\n\n  unreviewed  a.js\n\nGet a review: call the `review` tool.\n\nWorktree: <root>/repo',
  );
  const progress: unknown[] = [];
  project.duringReview('sleep 0.1');
  const result = await call('review', {}, { onprogress: (step: unknown) => progress.push(step) });
  expect(result).toMatch(/^Satisfied/);
  expect(progress[0]).toEqual({ progress: 0, total: 1, message: 'scripted-reviewer is reviewing 1 file' });
  project.allows('git commit -am x');
});

test('a finding is listed, and goes once a dispute persuades the reviewer', async () => {
  const project = new Project();
  const { call } = await connect(project);
  project.edit('a.js', 'FAULT');
  project.run('git add -A');
  expect(await call('review', { staged: true, commit: '' })).toMatchInlineSnapshot(`
    "1 change has blocking findings.

      has findings  a.js

    <finding>  blocker  a.js:21  Planted fault
        Take it out.
          19 | 19
          20 | 20
        > 21 | FAULT

    If a finding is wrong, tell the reviewer why: call the \`dispute\` tool.
    Otherwise fix it and stage the fix, then: call the \`review\` tool with {"staged":true}.

    Worktree: <root>/repo"
  `);
  expect(await call('findings')).toMatch(/^<finding> {2}blocker {2}a.js:21 {2}Planted fault/);
  const [{ id }] = project.status().findings;
  project.answer({ findings: [], resolved: [id] });
  expect(await call('dispute', { id, reason: 'It is a fixture.' })).toMatch(/^Satisfied/);
  expect(project.takePrompts().at(-1)).toContain('It is a fixture.');
  expect(await call('findings')).toBe('No open findings.');
});

test('a failure is a result with its cause and remedy, and the server goes on', async () => {
  const project = new Project();
  const { call } = await connect(project);
  project.edit();
  project.duringReview('echo "Not logged in" >&2; exit 1');
  expect([
    await call('review'),
    await call('dispute', { id: 'F-00000000', reason: 'r' }),
    await call('status', { staged: true, plan: 'x' }),
    await call('review', { approve: true }),
  ]).toMatchInlineSnapshot(`
    [
      "error: review-gate: unavailable: The reviewer scripted-reviewer exited with 1: Not logged in
    Log in to it, or name another "reviewer" in .review-gate.json.
    Or a person reads the diff and approves it, in a terminal:
      review-gate approve",
      "error: review-gate: There is no finding "<finding>".
    List the open ones with the \`findings\` tool.",
      "error: review-gate: \`staged\`, \`commit\`, \`range\` and \`plan\` exclude each other.
    Pass at most one of them.",
      "error: Input validation error: Invalid arguments for tool review: approve: Invalid key: Expected never but received "approve"",
    ]
  `);
  project.refuses('git commit -am x');
});

test('what only a person can cover is handed to the user', async () => {
  const project = new Project();
  const { call } = await connect(project);
  project.configure({ mode: 'advise' });
  expect(await call('review')).toMatchInlineSnapshot(`
    "1 change needs a person's approval.

      needs a person  .review-gate.json

    A person reads the diff and approves it, in a terminal. Ask the user to run:
      review-gate approve

    The edit to .review-gate.json has not taken effect yet. It does once a person has approved it and it is committed.

    Worktree: <root>/repo"
  `);
});

test.each(['cancels', 'hangs up'])('the reviewer is ended when the client %s', async (how) => {
  const project = new Project();
  const { client, call } = await connect(project);
  project.edit();
  project.duringReview(
    `echo $$ > ${project.root}/draft; mv ${project.root}/draft ${project.root}/pid; sleep 100`,
  );
  const controller = new AbortController();
  const reviewing = call('review', {}, { signal: controller.signal }).catch(() => 'ended');
  const pid = await vi.waitFor(() => project.read('../pid').trim(), 20_000);
  if (how === 'cancels') controller.abort();
  else await client.close();
  expect(await reviewing).toBe('ended');
  await vi.waitFor(() => expect(project.try(`ps -o stat= -p ${pid}`).stdout).toMatch(/^(Z.*\n)?$/), 20_000);
  expect(project.status().state).toBe('unreviewed');
});

test('it serves the worktrees of its repository, and no other repository', async () => {
  const project = new Project();
  project.run(
    'git worktree add -q ../linked; git clone -q . ../clone; echo x | tee -a ../linked/b.js >> ../clone/b.js',
  );
  const { call } = await connect(project);
  expect(await call('review', { directory: '../clone' })).toMatchInlineSnapshot(`
    "error: review-gate: <root>/clone is not a folder in <root>/repo, nor in another worktree of that repository.
    Leave out \`directory\`, or start a server in the other repository."
  `);
  expect(await call('review', { directory: project.path('../linked/src') })).toMatch(
    /reviewed {2}b.js\n\nWorktree: <root>\/linked$/,
  );
  project.allows('git -C ../linked commit -am x');

  project.cwd = project.path('../linked');
  expect(await (await connect(project)).call('status')).toContain('Worktree: <root>/linked');
  project.cwd = project.root;
  expect(await (await connect(project)).call('status')).toMatch(/^error: .* is not in a git repository/);
});

test('by default the reviewer is of another vendor than the client', async () => {
  const project = new Project({ config: { reviewer: undefined } });
  for (const vendor of ['codex', 'claude']) project.program(vendor, `echo "${vendor} was run" >&2; exit 1`);
  project.edit();
  expect(await (await connect(project, { name: 'codex-mcp-client' })).call('review')).toContain(
    'claude was run',
  );
  expect(await (await connect(project, { name: 'claude-code' })).call('review')).toContain('codex was run');
});

test('from outside the worktree, only Markdown goes to the reviewer as a plan', async () => {
  const project = new Project();
  const { call } = await connect(project);
  project.run('echo key > ~/secret; ln -s ~/secret link.md; echo steps > ~/plan.md; echo steps > plan.txt');
  for (const plan of ['../home/secret', 'link.md'])
    expect(await call('review', { plan })).toContain('only a Markdown file is taken for a plan');
  for (const plan of ['../home/plan.md', 'plan.txt'])
    expect(await call('review', { plan })).toMatch(/^Satisfied/);
});

test("a range is reviewed with the author's message", async () => {
  const project = new Project();
  project.land();
  project.takePrompts();
  const { call } = await connect(project);
  await call('review', { range: 'HEAD~1..HEAD', message: 'Retry uploads twice' });
  expect(project.takePrompts().join()).toMatch(/Retry uploads twice.*\+edit1/s);
});
