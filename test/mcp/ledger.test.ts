import { expect, test } from 'vitest';
import { Project } from '../support/project.js';
import { connect } from './support.js';

function withFinding(severity: string) {
  const project = new Project();
  project.edit();
  project.answer({ findings: [{ severity, file: 'a.js', title: 'Slow loop', detail: 'Cache it.' }] });
  project.try('review-gate review');
  return { project, id: project.status().findings[0].id };
}

test('entries are deferred, added, decided and closed', async () => {
  const { project, id } = withFinding('minor');
  const { call } = await connect(project);
  expect([
    await call('ledger_triage'),
    await call('defer', { id, reason: 'Not hot.' }),
    await call('ledger_add', { title: 'Drop \x1b[2J it', reason: 'Later.', severity: 'low' }),
    await call('ledger_decide', { id: 'DW-2', label: 'Accept' }),
    await call('ledger_done', { ids: ['DW-1', 'DW-9'], note: 'Cached.' }),
    await call('ledger_list'),
    await call('ledger_list', { all: true }),
  ]).toMatchInlineSnapshot(`
    [
      "Nothing is open in docs/deferred-work.md.",
      "Deferred <finding> as DW-1 in docs/deferred-work.md.",
      "Added DW-2 to docs/deferred-work.md.",
      "Noted the decision on DW-2.",
      "error: review-gate: Closed: DW-1. No such entry: DW-9.
    Take an id from the \`ledger_list\` tool, with \`all\`.",
      "DW-2  open  Drop \\u001b[2J it (low)",
      "DW-1  done  Slow loop (low, a.js)
    DW-2  open  Drop \\u001b[2J it (low)",
    ]
  `);
  expect(project.status().findings).toEqual([]);
});

test('a blocker cannot be deferred', async () => {
  const { project, id } = withFinding('blocker');
  const { call } = await connect(project);
  expect(await call('defer', { id, reason: 'Later.' })).toMatchInlineSnapshot(`
    "error: review-gate: Only a person can defer a blocking finding.
    Fix it, call \`dispute\`, or ask the user to run \`review-gate defer\` in a terminal of their own."
  `);
  expect(project.exists('docs/deferred-work.md')).toBe(false);
  project.refuses('git commit -am x');
});

test('nor can it when the server has a terminal', () => {
  const { project, id } = withFinding('blocker');
  const clientInfo = { name: 'test', version: '1' };
  const messages = [
    { id: 1, method: 'initialize', params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo } },
    { method: 'notifications/initialized' },
    { id: 2, method: 'tools/call', params: { name: 'defer', arguments: { id, reason: 'Later.' } } },
  ];
  project.write(
    '../typed',
    messages.map((message) => `${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`).join(''),
  );
  project.run(`: > ../screen
    (cat ../typed; until grep -qa '"content"' ../screen; do sleep 0.05; done) | script -qfc 'review-gate mcp' ../screen`);
  expect(project.read('../screen')).toContain('Only a person can defer');
  project.refuses('git commit -am x');
});

test("a triage applies the reviewer's plan", async () => {
  const project = new Project();
  const { call } = await connect(project);
  await call('ledger_add', { title: 'Old worry', reason: 'Later.' });
  const rest = { blocked: [], skip: [], bundles: [], decisions: [] };
  const already_resolved = [{ id: 'DW-1', evidence: 'gone in a.js:8' }];
  project.answer({ workflow: 'deferred-sweep-triage', open_ids: ['DW-1'], already_resolved, ...rest });
  expect(await call('ledger_triage', { dryRun: true })).toMatch(/Closed nothing\.$/);
  expect(await call('ledger_triage')).toMatch(/Closed: DW-1\.$/);
  expect(await call('ledger_list')).toBe('Nothing is open in docs/deferred-work.md.');
});
