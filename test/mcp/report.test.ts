import { describe, expect, test } from 'vitest';
import { Project } from '../support/project.js';
import { connect } from './support.js';

const outside = { action: 'accept', content: { decision: 'Save outside the workspace' } } as const;

function reviewed() {
  const project = new Project();
  project.edit();
  project.review();
  return project;
}

test('a report is returned, or saved and read back', async () => {
  const project = reviewed();
  const { call } = await connect(project);
  expect(JSON.parse(await call('report', { format: 'json' })).files).toMatchObject([{ path: 'a.js' }]);
  expect(await call('save_report', { path: 'out/r' })).toBe('Saved as: out/r.md\nWorktree: <root>/repo');
  expect(await call('save_report', { path: 'out/r' })).toContain('out/r-1.md');
  const saved = project.read('out/r.md');
  expect(await call('read_report', { path: 'out/r.md' })).toBe(project.mask(saved));
  expect(await call('read_report', { path: 'out/r.md', offset: 2 })).toBe(project.mask(saved.slice(2)));
});

test('nothing else is read back, and every refusal is the same', async () => {
  const project = reviewed();
  const { call } = await connect(project);
  await call('save_report');
  project.edit('review-report.md');
  const paths = ['review-report.md', 'a.js', project.path('a.js'), '../home/.gitconfig', 'missing.md'];
  const refusals = new Set(await Promise.all(paths.map((path) => call('read_report', { path }))));
  expect([...refusals]).toMatchInlineSnapshot(`
    [
      "error: review-gate: unavailable: That is no report as \`save_report\` saved it.
    Call \`save_report\` for a new one.",
    ]
  `);
});

test('a long report has to be saved, and is read in parts', async () => {
  const project = new Project();
  project.run('for n in 1 2 3 4 5 6; do seq 1 400 > long-$n.js; done');
  const { call } = await connect(project);
  expect(await call('report', { format: 'html' })).toMatch(/^error: .*\nCall `save_report` instead/);
  await call('save_report', { format: 'html' });
  expect(await call('read_report', { path: 'review-report.html' })).toMatch(/pass the offset 60000\.\]$/);
});

describe.each([2025, 2026] as const)('a path outside the worktree (%s)', (era) => {
  test('is written once the user has said yes to that very file', async () => {
    const project = reviewed();
    const questions: string[] = [];
    const onQuestion = ({ message }: { message: string }) => {
      questions.push(project.mask(message));
      return outside;
    };
    const { call } = await connect(project, { era, onQuestion });
    expect(await call('save_report', { path: '../r.md' })).toBe(
      'Saved as: <root>/r.md\nWorktree: <root>/repo',
    );
    await call('save_report', { path: 'inside.md' });
    expect(questions).toEqual([
      'review-gate asks to save item 1 of 1 (text/markdown) outside the workspace, as:\n<root>/r.md',
    ]);
    expect(await call('read_report', { path: project.path('../r.md') })).toBe(
      project.mask(project.read('../r.md')),
    );
  });

  test.each([
    ['declines', () => ({ action: 'decline' }) as const],
    [
      'keeps it inside',
      () => ({ action: 'accept', content: { decision: 'Keep it in the workspace' } }) as const,
    ],
    ['accepts an empty form', () => ({ action: 'accept', content: {} }) as const],
    ['cannot be asked', undefined],
  ])('lands inside with a warning if the user %s', async (_, onQuestion) => {
    const project = reviewed();
    const { call } = await connect(project, { era, onQuestion });
    expect(await call('save_report', { path: '../r.md' })).toMatch(
      /^Saved as: r\.md\n.*\n\nWarning: .*outside/,
    );
    expect([project.exists('r.md'), project.exists('../r.md')]).toEqual([true, false]);
  });

  test('is not swapped for another while the user reads the question', async () => {
    const project = reviewed();
    let asked = 0;
    const onQuestion = () => {
      project.write('../r.md', 'mine');
      return ++asked === 1 ? outside : ({ action: 'decline' } as const);
    };
    const { call } = await connect(project, { era, onQuestion });
    expect(await call('save_report', { path: '../r.md' })).toMatch(/^Saved as: r\.md\n/);
    expect([project.read('../r.md'), project.exists('../r-1.md')]).toEqual(['mine', false]);
  });
});
