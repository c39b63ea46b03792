import { expect, test } from 'vitest';
import { oidOf } from '../../src/gate/change.js';
import { chooseReplays, StepGraph } from '../../src/gate/replay.js';
import { isAllReviewed, summarize } from '../../src/gate/route.js';
import { file, step, version } from './build.js';

const names = (files) => files.map((known) => oidOf(known.version));

/** The steps of one line of work, the newest first. */
const line = (...versions: string[]) =>
  versions
    .slice(1)
    .map((to, index) => step(versions[index], to))
    .reverse();

function chosen(steps, sizes: Record<string, number>, onto = file('onto'), goal = file('goal')) {
  const bytes = new Map(Object.entries(sizes).map(([name, size]) => [version(name), size]));
  return chooseReplays(new StepGraph(steps), { onto, goal, sizes: bytes }).map(({ from, to }) =>
    names([from, to]).join('>'),
  );
}

test('a graph gives the shortest route from each earlier version, across renames and circles', () => {
  const moved = step('absent', 'c', { renamedFrom: file('b', 'old.js') });
  const steps = [step('c', 'd'), step('d', 'c'), moved, step('a', 'b', { path: 'old.js' })];
  const graph = new StepGraph(steps);
  expect(graph.lineage(file('d'))).toEqual([file('d'), file('c'), file('b', 'old.js'), file('a', 'old.js')]);
  expect(graph.routesTo(file('d')).at(-1)?.route()).toEqual([steps[3], moved, steps[0]]);
  expect(graph.routesTo(file('d'))).toHaveLength(3);
  expect(names(graph.versions)).toEqual(['c', 'd', 'd', 'c', 'b', 'c', 'a', 'b']);
});

test('only the step that brought a renamed file in starts from the old name', () => {
  const graph = new StepGraph([step('b', 'c', { renamedFrom: file('a', 'old.js') }), step('absent', 'b')]);
  expect(graph.lineage(file('c'))).toEqual([file('c'), file('b'), file('absent')]);
});

test('work that a version already holds, deletions and links are not replayed onto it', () => {
  const graph = new StepGraph([
    step('a', 'absent'),
    step('a', '120000:l'),
    step('a', '100755:x'),
    ...line('a', 'b', 'c'),
  ]);
  expect(names(graph.targetsBeyond(file('b')))).toEqual(['x', 'c']);
});

test('the latest three lines of work are tried, and older ones only if their size fits', () => {
  const steps = ['v', 'w', 'x', 'y', 'z'].map((to) => step('a', to));
  expect(chosen(steps, { a: 10, v: 11, w: 12, x: 13, y: 14, z: 15, onto: 100, goal: 105 })).toEqual([
    'a>v',
    'a>w',
    'a>x',
    'a>z',
  ]);
});

test('of a long line, the shortest and the longest routes are tried, and any part whose size fits', () => {
  const versions = [...'abcdefghi'];
  const sizes = Object.fromEntries(versions.map((name, index) => [name, 2 ** index]));
  expect(chosen(line(...versions), { ...sizes, onto: 1000, goal: 1006 })).toEqual([
    'h>i',
    'g>i',
    'f>i',
    'c>i',
    'b>i',
    'a>i',
    'b>d',
  ]);
  expect(chosen(line(...'abcde'), { ...sizes, onto: 1000, goal: 0 })).toEqual(['d>e', 'c>e', 'b>e', 'a>e']);
});

test('a size may also fit a version that was reviewed on to the goal', () => {
  const steps = [step('mid', 'goal'), step('a', 'x'), step('a', 'y'), step('a', 'z')];
  expect(chosen(steps, { a: 10, x: 11, y: 12, z: 13, onto: 100, mid: 103, goal: 200 })).toContain('a>z');
});

test('no more than 64 are tried for their size', () => {
  const targets = Array.from({ length: 100 }, (_, index) => `t${index}`);
  const sizes = Object.fromEntries(targets.map((name) => [name, 11]));
  expect(
    chosen(
      targets.map((to) => step('a', to)),
      { ...sizes, a: 10, onto: 1, goal: 2 },
    ),
  ).toHaveLength(64);
});

test.each([
  [{ b: 1, onto: 1 }, []],
  [{ a: 1, onto: 1 }, []],
  [{ a: 1, b: 1 }, []],
  [{ a: 1, b: 1, onto: 1 }, ['a>b']],
])('a merge needs all three blobs: %j', (sizes, replays) => {
  expect(chosen([step('a', 'b')], sizes)).toEqual(replays);
});

test('a route from the very version needs none, but then has no size to fit', () => {
  expect(
    chosen(
      ['w', 'x', 'y', 'z'].map((to) => step('onto', to)),
      {},
    ),
  ).toEqual(['onto>w', 'onto>x', 'onto>y']);
});

test('only a route that made the same move accounts for a move', () => {
  const steps = [
    step('b', 'c'),
    step('absent', 'b', { renamedFrom: file('a', 'old.js') }),
    step('p', 'q', { path: 'old.js' }),
  ];
  expect(chosen(steps, { a: 1, b: 2, c: 3, p: 4, q: 5, onto: 6 }, file('onto', 'old.js'))).toEqual(['a>c']);
});

test('a route rests on its weakest step, and has the passes of its last', () => {
  const trusted = step('a', 'b', { by: 'trusted', commits: ['one'] });
  const approved = step('b', 'c', { by: 'person', reviewers: ['someone'] });
  const reviewed = step('c', 'd', {
    reviewers: ['model'],
    coveredBy: ['model'],
    passes: 1,
    commits: ['one', 'two'],
  });
  expect(summarize([trusted, approved, reviewed])).toEqual({
    by: 'model',
    reviewers: ['someone', 'model'],
    coveredBy: ['model'],
    passes: 1,
    commits: ['one', 'two'],
  });
  expect(summarize([trusted, approved]).by).toBe('person');
  expect(summarize([trusted]).by).toBe('trusted');
});

test('a route is all reviewed only if no step of it rests on a trusted commit', () => {
  const [reviewed, replayed, trusted] = [
    step('a', 'b'),
    step('b', 'c', { commits: [] }),
    step('c', 'd', { commits: ['one'] }),
  ];
  expect([[reviewed, replayed], [reviewed, trusted], []].map(isAllReviewed)).toEqual([true, false, false]);
});

test('a route under an old name is replayed onto the new one', () => {
  expect(chosen([step('a', 'b', { path: 'old.js' })], { a: 1, b: 2, onto: 3 })).toEqual(['a>b']);
});
