import { expect, test } from 'vitest';
import { Project } from '../support/project.js';

const masked = (project, command) =>
  project
    .transcript(command)
    .replace(/stale\/[\w-]+/g, 'stale/<folder>')
    .replace(/Generated: [\w:-]+/g, 'Generated: <time>');

function withTask(issue: string) {
  const project = new Project();
  project.write('../plan.md', '# Cap retries\n- [x] Add a limit\n');
  project.run(`review-gate task start ${issue} --from ../plan.md`);
  return project;
}

test('a task is started, shown and resumed, from any folder', () => {
  const project = withTask('1');
  project.cwd = project.path('src');
  const commands = [
    "review-gate task start '#154' --from ../../plan.md",
    'review-gate task show',
    'review-gate task resume',
    'git switch -qc fix-232; review-gate task resume',
    'review-gate task show',
    'review-gate task show --json',
    'review-gate task start none --from c.js',
    'review-gate task start soon',
  ];
  expect(commands.map((command) => masked(project, command)).join('\n')).toMatchSnapshot();
});

test('the reviewer is given the checklist, whose ticks approve nothing', () => {
  const project = withTask('154');
  project.edit();
  project.refusesUntilReviewed('git commit -qam done');
  expect(project.takePrompts()[0]).toContain('- [x] Add a limit');
});

test('a list left by issue 154 never reaches the review of 232, and the user is told', () => {
  const project = withTask('154');
  project.run('git switch -qc fix-232');
  project.edit();
  expect(masked(project, 'review-gate review')).toContain(
    'review-gate: .claude/pipeline-tasks.md was written for issue #154, but the current work is issue #232.',
  );
  expect(project.takePrompts()[0]).not.toContain('Add a limit');
});
