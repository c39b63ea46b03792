import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { withProgress } from '../../src/cli/progress.js';
import { Project } from '../support/project.js';
import { cli } from '../support/sandbox.js';

const patience = { timeout: 60_000 };

/** The reviewer holds back its answer to each prompt that matches, until `release`. */
function withSlowReviewer(pattern = 'diff') {
  const project = new Project();
  project.duringReview(`if grep -q '${pattern}' "$prompt"; then
    echo $$ >> $1/waiting; until [ -e $1/go ] || [ ! -d $1 ]; do sleep 0.05; done
  fi`);
  const waiting = () => (project.exists('../waiting') ? project.read('../waiting').trim().split('\n') : []);
  return { project, waiting, release: () => project.write('../go', '') };
}

/** Runs `review` in a process group of its own, as an agent's shell does. */
function startReview({ cwd, env }: Project) {
  const child = spawn(process.execPath, [cli, 'review'], {
    cwd,
    env,
    detached: true,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const ended = once(child, 'close');
  onTestFinished(() => void child.kill('SIGINT'));
  const kill = (signal: string) => process.kill(-child.pid, signal) && ended;
  return { ended, kill, firstWords: once(child.stderr, 'data').then(String) };
}

const pending = (project: Project) => project.run('ls .git/review-gate/pending');

test.each(['SIGKILL', 'SIGTERM'])('after %s, a call in flight is picked up', async (signal) => {
  const { project, waiting, release } = withSlowReviewer();
  project.edit();
  const first = startReview(project);
  await expect.poll(waiting, patience).toHaveLength(1);
  await first.kill(signal);

  const second = startReview(project);
  expect(await second.firstWords).toContain('Picking up 1 call');
  release();
  expect(await second.ended).toEqual([0, null]);
  expect([project.takePrompts().length, pending(project)]).toEqual([1, '']);
  project.allows('git commit -am x');
});

test('batches that were cut off keep their files, though they would now fit in one', async () => {
  const { project, waiting, release } = withSlowReviewer('^+slow');
  project.run(`seq -f 'slow %g' 4000 > d.js; seq -f 'fast %g' 10000 > e.js; seq -f 'slow b%g' 3000 > f.js`);
  const first = startReview(project);
  await expect.poll(waiting, patience).toHaveLength(2);
  await expect.poll(() => project.try('review-gate status e.js').status, patience).toBe(0);
  await first.kill('SIGKILL');
  release();
  project.review();
  expect(project.takePrompts()).toHaveLength(3);
});

test('an answer that came after the kill covers only the version that was shown', async () => {
  const { project, waiting, release } = withSlowReviewer();
  project.edit();
  const first = startReview(project);
  await expect.poll(waiting, patience).toHaveLength(1);
  await first.kill('SIGKILL');
  release();
  await expect.poll(() => pending(project), patience).toContain('reply-');
  project.edit('a.js', 'FAULT');
  expect(project.try('review-gate review').status).toBe(1);
});

test('a blocker that came after the kill is not lost by asking about less', async () => {
  const { project, waiting, release } = withSlowReviewer();
  project.edit('a.js', 'FAULT');
  project.edit('b.js');
  const first = startReview(project);
  await expect.poll(waiting, patience).toHaveLength(1);
  await first.kill('SIGKILL');
  release();
  await expect.poll(() => pending(project), patience).toContain('reply-');
  project.answer({ findings: [] });
  expect(project.try('review-gate review a.js').stdout).toContain('Planted fault');
  project.refuses('git commit -m x a.js');
});

test('Ctrl-C stops the reviewer, and the next run asks again', async () => {
  const { project, waiting, release } = withSlowReviewer();
  project.edit();
  const first = startReview(project);
  await expect.poll(waiting, patience).toHaveLength(1);
  expect(await first.kill('SIGINT')).toEqual([130, null]);
  await expect.poll(() => project.try(`ps -o stat= -p ${waiting()} | grep -v Z`).stdout, patience).toBe('');
  release();
  project.review();
  expect(project.takePrompts()).toHaveLength(2);
});

test('a call whose process died is made again', async () => {
  const { project, waiting, release } = withSlowReviewer();
  project.edit();
  const first = startReview(project);
  await expect.poll(waiting, patience).toHaveLength(1);
  await first.kill('SIGKILL');
  // The reviewer's parents are two shells, and then the call's own process.
  project.run(`pid=${waiting()}; for up in 1 2 3; do pid=$(ps -o ppid= -p $pid); done
    ps -o args= -p $pid | grep -q call.cjs; kill -9 $pid; touch -t 200001010000 .git/review-gate/pending/call-*`);
  release();
  project.review();
  expect(project.takePrompts()).toHaveLength(2);
});

test('off a terminal, a review is never long silent', async () => {
  vi.useFakeTimers();
  const write = vi.spyOn(fs, 'writeSync').mockImplementation((_, bytes) => bytes.length);
  onTestFinished(() => void [vi.useRealTimers(), write.mockRestore()]);
  await withProgress(async (onProgress) => {
    onProgress({ reviewer: 'codex', files: 1, bytes: 1, calls: 1, begun: 0, done: 0 });
    vi.advanceTimersByTime(60_000);
  });
  expect(write.mock.calls.map(([, bytes]) => /\d+ s/.exec(String(bytes))?.[0])).toEqual([
    undefined,
    '20 s',
    '40 s',
    '60 s',
  ]);
});
